from django.urls import path

from tables.puzzles.api.views import MissedWins, Puzzles

urlpatterns = [
    path("puzzles/", Puzzles.as_view({"get": "overview"})),
    path("puzzles/next/", Puzzles.as_view({"get": "following"})),
    path("puzzles/today/", Puzzles.as_view({"get": "today"})),
    path("puzzles/<slug:puzzle_id>/", Puzzles.as_view({"get": "puzzle"})),
    path("puzzles/<slug:puzzle_id>/play/", Puzzles.as_view({"post": "play"})),
    path("endgames/play/", Puzzles.as_view({"post": "play_position"})),
    path("tables/<slug:table_id>/hands/<int:deal_number>/missed-win/", MissedWins.as_view()),
]
