from importlib import import_module

from django.apps import AppConfig


class ChatConfig(AppConfig):
    name = "tables.chat"

    def ready(self) -> None:
        import_module("tables.chat.receivers")
