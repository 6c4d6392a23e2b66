"""Template tags for a page's <head>."""
