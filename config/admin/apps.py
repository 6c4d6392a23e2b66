from importlib import import_module
from typing import Final

from django.contrib import admin
from django.contrib.admin.apps import AdminConfig

# In the menu's order.
_SECTIONS: Final = ("users", "clubs", "tables", "hands", "tournaments", "moderation", "audit", "settings")


class SiteAdminConfig(AdminConfig):
    default_site = "config.admin.site.AdminSite"

    def ready(self) -> None:
        for section in _SECTIONS:
            import_module(f"config.admin.pages.{section}")
        super().ready()
        # A library's pages would show tokens, and change rows behind the services' backs.
        for model, pages in list(admin.site._registry.items()):
            if not type(pages).__module__.startswith("config."):
                admin.site.unregister(model)
