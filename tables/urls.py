from django.urls import path

from tables.guide import pages as guide
from tables.pages import home, rooms, rules, table

app_name = "tables"
urlpatterns = [
    path("", home.home, name="home"),
    path("lobby/", home.lobby, name="lobby"),
    path("join/", home.join_by_code, name="join"),
    path("play/<slug:game_name>/", rooms.play_bots, name="play"),
    path("guide/<slug:game_name>/", guide.begin, name="guide"),
    path("new/", rooms.new_room, name="new"),
    path("new/<slug:game_name>/", rooms.new_room, name="new"),
    path("rules/", rules.rules, name="rules"),
    path("rules/<slug:game_name>/", rules.rules, name="rules"),
    path("t/<slug:table_id>/", table.table, name="table"),
    path("t/<slug:table_id>/enter/", table.enter, name="enter"),
]
