"""The routes under /api/v1/auth/ and /api/v1/me/."""
