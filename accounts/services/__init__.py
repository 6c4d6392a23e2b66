"""What can be done to an account. The pages and the API both come here."""
