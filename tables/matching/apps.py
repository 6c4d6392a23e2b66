from django.apps import AppConfig


class MatchingConfig(AppConfig):
    name = "tables.matching"
