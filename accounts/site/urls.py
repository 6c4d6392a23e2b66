from django.urls import path

from accounts.site import views

urlpatterns = [
    path("terms/", views.terms, name="terms"),
]
