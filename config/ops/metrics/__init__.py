"""The figures that the dashboard and /metrics show."""
