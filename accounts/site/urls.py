from django.urls import path

from accounts.site import views
from accounts.site.help import help_page

urlpatterns = [
    path("help/", help_page, name="help"),
    path("help/<slug:name>/", help_page, name="help"),
    path("terms/", views.terms, name="terms"),
]
