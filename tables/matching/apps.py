from importlib import import_module

from django.apps import AppConfig


class MatchingConfig(AppConfig):
    name = "tables.matching"

    def ready(self) -> None:
        import_module("tables.matching.receivers")
