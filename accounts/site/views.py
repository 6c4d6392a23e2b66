"""What everyone may read of the site's settings."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.common.api import route
from accounts.site import selectors
from accounts.site.models import SiteSettings


class SiteSerializer(serializers.Serializer[SiteSettings]):
    name = serializers.CharField()
    announcement = serializers.CharField(allow_blank=True)
    sign_up_open = serializers.BooleanField()
    guests_allowed = serializers.BooleanField()
    maintenance = serializers.BooleanField(help_text="While true, no table, deal or round starts.")
    icp_number = serializers.CharField(allow_blank=True)
    terms = serializers.CharField(allow_blank=True)


class SiteView(APIView):
    authentication_classes = []
    permission_classes = [AllowAny]

    @route("The site's name, announcement and doors", None, SiteSerializer)
    def get(self, request: Request) -> Response:
        return Response(SiteSerializer(selectors.current_settings()).data)


@require_safe
def terms(request: HttpRequest) -> HttpResponse:
    if not selectors.current_settings().terms:
        raise Http404
    return render(request, "site/terms.html")
