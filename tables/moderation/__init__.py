"""Moderation: players' reports, signs of collusion, and the moderators' pages."""
