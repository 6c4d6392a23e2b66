"""The project: settings, URLs, the `dizhu` command, the schedule, the server, operations and the admin."""
