"""The route /api/v1/site/."""
