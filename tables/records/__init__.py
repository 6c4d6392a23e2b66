"""Reading and printing records, for the commands `dizhu replay`, `suggest`, `solve` and `arena`."""
