from django.urls import path

from tables.puzzles import views

app_name = "puzzles"
urlpatterns = [
    path("puzzles/", views.home, name="home"),
    path("puzzles/start/", views.start, name="start"),
    path("puzzles/today/", views.today, name="today"),
    path("puzzles/<slug:puzzle_id>/", views.puzzle, name="puzzle"),
    path("endgame/", views.position, name="position"),
    path("endgame/edit/", views.editor, name="editor"),
]
