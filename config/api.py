"""The routes under /api/v1/."""

from django.urls import include, path

app_name = "api"
urlpatterns = [
    path("auth/", include("accounts.api.urls")),
]
