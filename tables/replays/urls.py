from django.urls import path

from tables.replays import pages

app_name = "replays"
urlpatterns = [
    path("t/<slug:table_id>/hands/", pages.hands, name="hands"),
    path("t/<slug:table_id>/hands/<int:deal_number>/", pages.replay, name="replay"),
    path("t/<slug:table_id>/hands/<int:deal_number>/record.json", pages.download, name="download"),
]
