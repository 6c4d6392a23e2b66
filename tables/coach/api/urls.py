from django.urls import path

from tables.coach.api.views import ExpertHints, Reviews

urlpatterns = [
    path("tables/<slug:table_id>/hands/<int:deal_number>/review/", Reviews.as_view()),
    path("tables/<slug:table_id>/expert-hint/", ExpertHints.as_view()),
]
