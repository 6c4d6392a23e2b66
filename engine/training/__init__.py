"""Making the bots' weights. Nothing that serves a table imports this package."""
