"""The API views of clubs."""
