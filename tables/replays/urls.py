from django.urls import path

from tables.replays import views

app_name = "replays"
urlpatterns = [
    path("t/<slug:table_id>/hands/", views.hands, name="hands"),
    path("t/<slug:table_id>/hands/<int:deal_number>/", views.replay, name="replay"),
    path("t/<slug:table_id>/hands/<int:deal_number>/record.json", views.download, name="download"),
]
