"""The OpenAPI description of /api/v1/, and the page that shows it."""
