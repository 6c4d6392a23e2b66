from importlib import import_module

from django.contrib.admin.apps import AdminConfig


class SiteAdminConfig(AdminConfig):
    default_site = "config.admin.site.AdminSite"

    def ready(self) -> None:
        super().ready()  # imports each installed app's admin.py
        import_module("config.admin.registry")
