from django.urls import path

from tables.ladder.api.views import LadderView

urlpatterns = [path("ladder/", LadderView.as_view())]
