"""What `dizhu doctor` looks at. Each finding is one line: what is wrong, then what to do."""
