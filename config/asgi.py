import os

import django
from django.utils.module_loading import import_string

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup(set_prefix=False)
# Consumers import models, so they can be imported only after `django.setup`.
application = import_string("config.server.routing.route")()
