from django.urls import path

from tables.guide import views

app_name = "guide"
urlpatterns = [path("guide/<slug:game_name>/", views.start, name="start")]
