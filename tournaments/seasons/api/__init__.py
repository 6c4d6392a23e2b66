"""A club's calendar, tables, house rules and season over REST."""
