"""Everything that changes an account. Pages, the API and the admin all call these functions."""
