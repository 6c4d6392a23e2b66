"""The forms of the tournament pages. The services judge the values; fields are named after their arguments."""
