"""The REST API of real-card events."""
