"""What a club plays outside one tournament: its tables, house rules and season table."""
