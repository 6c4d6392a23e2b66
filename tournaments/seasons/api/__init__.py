"""The REST API of a club's calendar, tables, house rules and season."""
