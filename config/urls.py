from django.contrib import admin
from django.urls import include, path
from django.views.i18n import set_language

from accounts.site import about
from config.assets.manifest import manifest
from config.health import healthz

urlpatterns = [
    path("", include("tables.urls")),
    path("", include("tables.chat.urls")),
    path("", include("tables.matching.urls")),
    path("", include("tables.moderation.urls")),
    path("", include("tables.ratings.urls")),
    path("", include("tables.replays.urls")),
    path("", include("tournaments.urls")),
    path("", include("config.dashboard.urls")),
    path("accounts/", include("config.me.urls")),
    path("accounts/", include("accounts.urls")),
    path("admin/", admin.site.urls),
    path("api/v1/", include("config.api")),
    path("clubs/", include("accounts.clubs.urls")),
    path("healthz", healthz),
    path("language/", set_language, name="set_language"),
    path("manifest.webmanifest", manifest, name="manifest"),
    path("terms/", about.terms, name="terms"),
]

handler400 = "accounts.site.error_pages.bad_request"
handler403 = "accounts.site.error_pages.forbidden"
handler404 = "accounts.site.error_pages.not_found"
handler500 = "accounts.site.error_pages.server_error"
