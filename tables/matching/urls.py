from django.urls import path

from tables.matching import pages

app_name = "matching"
urlpatterns = [
    path("match/", pages.waiting, name="waiting"),
    path("match/progress/", pages.progress, name="progress"),
    path("match/away/", pages.step_away, name="away"),
    path("match/cancel/", pages.cancel, name="cancel"),
    path("match/bots/", pages.accept_bots, name="bots"),
    path("match/join/<slug:game_name>/", pages.join, name="join"),
]
