from django.contrib import admin
from django.urls import path

from config.admin.dashboard import views

app_name = "dashboard"
urlpatterns = [
    path("admin/dashboard/panels/", views.panels, name="panels"),
    path("admin/dashboard/usage/", views.usage_panels, name="usage"),
    path("admin/dashboard/tables/<slug:table_id>/nudge/", admin.site.admin_view(views.nudge), name="nudge"),
    path("admin/dashboard/tables/<slug:table_id>/void/", admin.site.admin_view(views.void), name="void"),
    path("metrics", views.metrics, name="metrics"),
]
