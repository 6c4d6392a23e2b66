"""The routes under /api/v1/."""

from django.urls import include, path

from config.openapi import views as openapi
from config.sharing import SharingView

app_name = "api"
urlpatterns = [
    path("schema/", openapi.schema, name="schema"),
    path("asyncapi/", openapi.asyncapi, name="asyncapi"),
    path("docs/", openapi.docs, name="docs"),
    path("sharing/", SharingView.as_view()),
    path("", include("accounts.site.api.urls")),
    path("", include("accounts.api.urls")),
    path("", include("accounts.clubs.api.urls")),
    path("", include("accounts.friends.api.urls")),
    path("", include("accounts.wechat.api.urls")),
    path("", include("tables.api.urls")),
    path("", include("tables.chat.api.urls")),
    path("", include("tables.coach.api.urls")),
    path("", include("tables.fairness.api.urls")),
    path("", include("tables.ladder.api.urls")),
    path("", include("tables.matching.api.urls")),
    path("", include("tables.moderation.api.urls")),
    path("", include("tables.people.api.urls")),
    path("", include("tables.puzzles.api.urls")),
    path("", include("tables.ratings.api.urls")),
    path("", include("tables.replays.api.urls")),
    path("", include("tournaments.cards.api.urls")),
    path("", include("tournaments.daily.api.urls")),
    path("", include("tournaments.teams.api.urls")),
    path("", include("tournaments.api.urls")),
    path("clubs/<slug:club_id>/", include("tournaments.seasons.api.urls")),
]
