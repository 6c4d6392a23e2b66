"""The REST API of profiles, histories and leaderboards."""
