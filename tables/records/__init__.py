"""Hand records on the command line, for `dizhu replay` and `dizhu suggest`."""
