"""The admin's front page, and the same figures for Prometheus. docs/operating.md defines each."""
