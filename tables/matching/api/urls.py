from django.urls import path

from tables.matching.api.views import QuickMatch

urlpatterns = [
    path("match/", QuickMatch.as_view({"get": "look", "post": "join"})),
    path("match/cancel/", QuickMatch.as_view({"post": "cancel"})),
    path("match/bots/", QuickMatch.as_view({"post": "bots"})),
    path("match/practice/", QuickMatch.as_view({"post": "practise"})),
    path("match/queues/", QuickMatch.as_view({"get": "queues"})),
]
