"""Serving static files quickly to slow phones with no build step, and the web app manifest."""
