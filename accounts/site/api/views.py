from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.common.api import route
from accounts.site.api.serializers import SiteSerializer
from accounts.site.selectors import current_settings


class SiteView(APIView):
    authentication_classes = []
    permission_classes = [AllowAny]

    @route("The site's name, version, features and public settings", None, SiteSerializer)
    def get(self, request: Request) -> Response:
        return Response(SiteSerializer(current_settings()).data)
