"""The OpenAPI description of /api/v1/, the AsyncAPI one of /ws/v1/, and the page that shows the first."""
