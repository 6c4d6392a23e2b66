"""The forms of the tournament pages. The services validate the values, and each field is named after an argument."""
