"""Profiles, histories and leaderboards over REST."""
