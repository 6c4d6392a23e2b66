"""The web server (Daphne) and the Celery worker, as `dizhu serve` and `dizhu worker` run them."""
