from django.urls import path, re_path

from tables.fairness.api.views import Openings, Randomness

urlpatterns = [
    path("deals/opening/", Openings.as_view()),
    re_path(r"^tables/(?P<table_id>[A-Za-z0-9]{1,32})/randomness/$", Randomness.as_view()),
]
