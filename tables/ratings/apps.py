from django.apps import AppConfig


class RatingsConfig(AppConfig):
    name = "tables.ratings"
