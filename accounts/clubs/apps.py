from django.apps import AppConfig


class ClubsConfig(AppConfig):
    name = "accounts.clubs"
    label = "clubs"
