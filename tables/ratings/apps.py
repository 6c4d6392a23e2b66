from importlib import import_module

from django.apps import AppConfig


class RatingsConfig(AppConfig):
    name = "tables.ratings"

    def ready(self) -> None:
        import_module("tables.ratings.receivers")
