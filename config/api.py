"""The routes under /api/v1/."""

from django.urls import include, path

from accounts.site.about import SiteView
from config.openapi import views as openapi

app_name = "api"
urlpatterns = [
    path("schema/", openapi.schema, name="schema"),
    path("docs/", openapi.docs, name="docs"),
    path("site/", SiteView.as_view(), name="site"),
    path("auth/", include("accounts.api.urls")),
    path("", include("config.me.api")),
    path("", include("accounts.clubs.api.urls")),
    path("", include("tables.api.urls")),
    path("", include("tables.chat.api")),
    path("", include("tables.coach.api")),
    path("", include("tables.fairness.api")),
    path("", include("tables.matching.api")),
    path("", include("tables.moderation.api")),
    path("", include("tables.ratings.api")),
    path("", include("tables.replays.api")),
    path("", include("tournaments.api.urls")),
    path("", include("tournaments.exports.api")),
    path("clubs/<slug:club_id>/", include("tournaments.club.urls")),
]
