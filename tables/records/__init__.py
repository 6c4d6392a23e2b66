"""Reading and printing records, for the commands `dizhu replay`, `dizhu suggest` and `dizhu solve`."""
