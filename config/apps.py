from importlib import import_module

from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class ProjectConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        # Any process may queue a task, so our Celery app must be the default in all of them.
        import_module("config.celery")
        autodiscover_modules("receivers")
