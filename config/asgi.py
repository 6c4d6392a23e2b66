import os

from django.core.asgi import get_asgi_application
from django.utils.module_loading import import_string

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
# Consumers import models, so they can be named only once Django is set up.
_pages = get_asgi_application()
application = import_string("config.routing.route")(_pages)
