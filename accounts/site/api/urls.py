from django.urls import path

from accounts.site.api import views

urlpatterns = [
    path("site/", views.SiteView.as_view(), name="site"),
]
