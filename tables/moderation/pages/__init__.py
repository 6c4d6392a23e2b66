"""The form that reports someone, and the moderators' pages."""
