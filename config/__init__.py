"""The project: settings, routes, the `dizhu` command and the embedded runtime."""
