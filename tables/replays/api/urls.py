from django.urls import path

from tables.replays.api.views import HandRecord, HandReplay

urlpatterns = [
    path("tables/<slug:table_id>/hands/<int:deal_number>/", HandRecord.as_view()),
    path("tables/<slug:table_id>/hands/<int:deal_number>/replay/", HandReplay.as_view()),
]
