from django.urls import path

from tables.matching import views

app_name = "matching"
urlpatterns = [
    path("match/", views.waiting, name="waiting"),
    path("match/progress/", views.progress, name="progress"),
    path("match/away/", views.step_away, name="away"),
    path("match/cancel/", views.cancel, name="cancel"),
    path("match/practice/", views.practise, name="practise"),
    path("match/practice/<slug:table_id>/", views.practise, name="practise"),
    path("match/strip/", views.strip, name="strip"),
    path("match/join/", views.join_mode, name="join_mode"),
    path("match/join/<slug:game_name>/", views.join, name="join"),
]
