from django.urls import path

from tables.chat import views

app_name = "chat"
urlpatterns = [
    path("chat/", views.settings, name="settings"),
    path("chat/mute/", views.mute, name="mute"),
    path("chat/unblock/", views.unblock, name="unblock"),
    path("clubs/<slug:club_id>/chat/", views.lobby, name="lobby"),
]
