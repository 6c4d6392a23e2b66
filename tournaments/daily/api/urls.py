from django.urls import path

from tournaments.daily.api.views import DailyViewSet

urlpatterns = [
    path("daily/", DailyViewSet.as_view({"get": "retrieve", "post": "create"})),
    path("daily/days/", DailyViewSet.as_view({"get": "list"})),
    path("daily/practice/", DailyViewSet.as_view({"post": "practise"})),
    path("daily/comparison/", DailyViewSet.as_view({"get": "compare"})),
]
