from django.urls import path
from django.views.generic import TemplateView

app_name = "tables"
urlpatterns = [
    path("", TemplateView.as_view(template_name="site/page.html"), name="home"),
    path("rules/", TemplateView.as_view(template_name="site/page.html"), name="rules"),
]
