from django.contrib import admin
from django.urls import include, path
from django.views.i18n import set_language

from config.assets.serving import manifest
from config.ops.health import healthz

urlpatterns = [
    path("", include("accounts.site.urls")),
    path("", include("tables.urls")),
    path("", include("tables.chat.urls")),
    path("", include("tables.guide.urls")),
    path("", include("tables.ladder.urls")),
    path("", include("tables.matching.urls")),
    path("", include("tables.moderation.urls")),
    path("", include("tables.people.urls")),
    path("", include("tables.puzzles.urls")),
    path("", include("tables.ratings.urls")),
    path("", include("tables.replays.urls")),
    path("", include("tournaments.cards.urls")),
    path("", include("tournaments.daily.urls")),
    path("", include("tournaments.teams.urls")),
    path("", include("tournaments.urls")),
    path("", include("config.admin.dashboard.urls")),
    path("accounts/", include("accounts.urls")),
    path("accounts/wechat/", include("accounts.wechat.urls")),
    path("admin/", admin.site.urls),
    path("api/v1/", include("config.api")),
    path("clubs/", include("accounts.clubs.urls")),
    path("healthz", healthz),
    path("language/", set_language, name="set_language"),
    path("manifest.webmanifest", manifest, name="manifest"),
]

handler400 = "accounts.common.error_views.bad_request"
handler403 = "accounts.common.error_views.forbidden"
handler404 = "accounts.common.error_views.not_found"
handler500 = "accounts.common.error_views.server_error"
