from datetime import date

from django.urls import path, register_converter

from tournaments.daily import views


class _DateConverter:
    regex = "[0-9]{4}-[0-9]{2}-[0-9]{2}"

    def to_python(self, value: str) -> date:
        return date.fromisoformat(value)

    def to_url(self, value: date) -> str:
        return str(value)


register_converter(_DateConverter, "date")

app_name = "daily"
urlpatterns = [
    path("daily/", views.day, name="today"),
    path("daily/play/", views.play, name="play"),
    path("daily/<date:on>/", views.day, name="day"),
    path("daily/<date:on>/practice/", views.practise, name="practise"),
    path("daily/<date:on>/comparison/", views.comparison, name="comparison"),
]
