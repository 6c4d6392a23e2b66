"""The sockets and long-polls through which a table's news reaches its players."""
