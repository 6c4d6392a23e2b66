"""What people and tournaments do to a table, apart from making moves (see `tables.live`). Views only call these."""
