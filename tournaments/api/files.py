"""Empty: its routes are in urls.py. Delete this module together with its line in config/api.py."""

urlpatterns: list[object] = []
