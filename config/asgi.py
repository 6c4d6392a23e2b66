"""The ASGI application, for tests and for other servers. `dizhu serve` creates its own."""

import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup(set_prefix=False)

from config.server.routing import create_application  # noqa: E402 - it imports models, so Django must be set up

application = create_application()
