"""Tags for the head of any page."""
