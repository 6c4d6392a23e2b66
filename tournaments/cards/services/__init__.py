"""Everything that changes an event with real cards. Each function takes the tournament's lock itself."""
