"""Operations: backups, the doctor, health and metrics."""
