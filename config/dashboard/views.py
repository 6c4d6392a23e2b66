from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse


def dashboard(request: HttpRequest) -> HttpResponse:
    """Called by the admin site, which has checked that the visitor is staff."""
    context = admin.site.each_context(request)
    return TemplateResponse(request, "admin/index.html", {**context, "app_list": context["available_apps"]})
