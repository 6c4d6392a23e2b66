"""Operations: backups, the clean-up, the doctor, the health check and metrics."""
