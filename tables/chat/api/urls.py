from django.urls import path, re_path

from tables.chat.api.views import PlaceRoutes, SettingsRoutes

_TABLE = r"^tables/(?P<table_id>[A-Za-z0-9]{1,32})/chat/"
_lines = PlaceRoutes.as_view({"get": "history", "post": "say"})
_terms = PlaceRoutes.as_view({"get": "terms"})

urlpatterns = [
    re_path(_TABLE + r"$", _lines, name="table-chat"),
    re_path(_TABLE + r"terms/$", _terms, name="table-chat-terms"),
    re_path(_TABLE + r"enter/$", PlaceRoutes.as_view({"post": "enter"}), name="table-chat-enter"),
    re_path(_TABLE + r"mute/$", PlaceRoutes.as_view({"post": "mute"}), name="table-chat-mute"),
    path("clubs/<slug:club_id>/chat/", _lines, name="club-chat"),
    path("clubs/<slug:club_id>/chat/terms/", _terms, name="club-chat-terms"),
    path("chat/mute/", SettingsRoutes.as_view({"get": "muted", "post": "mute"}), name="chat-mute"),
]
