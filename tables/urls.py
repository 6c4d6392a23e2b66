from django.urls import path

from tables.views import calls, home, tables

app_name = "tables"
urlpatterns = [
    path("", home.home, name="home"),
    path("lobby/", home.lobby, name="lobby"),
    path("join/", home.join_by_code, name="join"),
    path("play/", tables.play_mode, name="play_mode"),
    path("play/<slug:game_name>/", tables.play_bots, name="play"),
    path("new/", tables.new_room, name="new"),
    path("new/<slug:game_name>/", tables.new_room, name="new"),
    path("rules/", home.rules, name="rules"),
    path("rules/<slug:game_name>/", home.rules, name="rules"),
    path("t/<slug:table_id>/", tables.table, name="table"),
    path("t/<slug:table_id>/enter/", tables.enter, name="enter"),
    path("tournaments/call/", calls.call, name="call"),  # for any table; pages that are open use this address
]
