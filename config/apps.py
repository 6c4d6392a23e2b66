from importlib import import_module

from django.apps import AppConfig


class ProjectConfig(AppConfig):
    name = "config"

    def ready(self) -> None:
        # Any process may queue a task, so each needs our Celery app as its default.
        import_module("config.celery")
