"""A club's play outside tournaments: its tables, its house rules and its season table."""
