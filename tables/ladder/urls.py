from django.urls import path

from tables.ladder import views

app_name = "ladder"
urlpatterns = [path("ladder/", views.ladder, name="ladder")]
