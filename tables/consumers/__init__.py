"""Connections that stay open: a table's socket, a person's own, and long-polls."""
