from django.urls import path

from tables.moderation.api.views import Reports

urlpatterns = [path("tables/<slug:table_id>/reports/", Reports.as_view(), name="table-reports")]
