from django.urls import URLPattern

app_name = "friends"
urlpatterns: list[URLPattern] = []
