"""The REST API of hand records and replays."""
