"""The admin's front page, and the same figures for Prometheus. docs/monitoring.md defines each."""
