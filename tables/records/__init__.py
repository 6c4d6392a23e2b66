"""Reading and printing hand records, for the commands `dizhu replay` and `dizhu suggest`."""
