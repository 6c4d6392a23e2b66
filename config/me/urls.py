from django.urls import path

from config.me import pages

app_name = "me"
urlpatterns = [
    path("bot/", pages.BotPage.as_view(), name="bot"),
    path("export/", pages.ExportDownload.as_view(), name="export"),
    path("export/by-password/", pages.ExportByPasswordPage.as_view(), name="export_by_password"),
    path("delete/", pages.DeletePage.as_view(), name="delete"),
]
