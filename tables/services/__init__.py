"""All that can be done to a table. Pages, the API, sockets and tasks are doors to these."""
