from django.apps import AppConfig


class CoachConfig(AppConfig):
    name = "tables.coach"
