from django.urls import path

from tables.chat import pages

app_name = "chat"
urlpatterns = [
    path("chat/", pages.settings, name="settings"),
    path("chat/mute/", pages.mute, name="mute"),
    path("chat/unblock/", pages.unblock, name="unblock"),
    path("clubs/<slug:club_id>/chat/", pages.lobby, name="lobby"),
]
