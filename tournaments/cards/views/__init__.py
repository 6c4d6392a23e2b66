"""The pages of an event with real cards."""
