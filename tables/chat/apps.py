from django.apps import AppConfig


class ChatConfig(AppConfig):
    name = "tables.chat"
