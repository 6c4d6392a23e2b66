from importlib import import_module

from django.apps import AppConfig


class CoachConfig(AppConfig):
    name = "tables.coach"

    def ready(self) -> None:
        import_module("tables.coach.receivers")
