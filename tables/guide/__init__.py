"""The guided first hand (a lesson). The server only opens the table; the browser shows the instructions."""
