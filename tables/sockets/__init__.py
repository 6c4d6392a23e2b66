"""The WebSockets and long-polls that tell players when a table changes."""
