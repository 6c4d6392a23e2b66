"""The guided first hand. The server only sets the table; the coach's notes are the browser's."""
