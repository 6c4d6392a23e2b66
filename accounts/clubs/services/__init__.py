"""Everything that changes a club. Pages and the API both call these functions."""
