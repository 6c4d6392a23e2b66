"""The pages that have a picture for sharing, and the route that says what to draw."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Final

from django.http import QueryDict
from django.urls import Resolver404, resolve
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api.authentication import OptionalAuthentication
from accounts.clubs.views import pictures as clubs
from accounts.common.api import RequestBody, route, with_description
from accounts.common.errors import MAX_TYPED_LENGTH, Missing
from accounts.common.pictures import Picture
from accounts.common.views import qr_image
from accounts.site.selectors import current_settings
from tables.puzzles import views as puzzles
from tables.replays import views as replays
from tables.views import pictures as tables
from tournaments.daily import views as daily
from tournaments.views import pictures as tournaments

# By the name of the page's route. Each function gets the request, the page's query, and the route's arguments.
PICTURES: Final[dict[str, Callable[..., Picture]]] = {
    "clubs:invitation": clubs.invitation_picture,
    "daily:day": daily.picture,
    "daily:today": daily.picture,
    "puzzles:position": puzzles.position_picture,
    "puzzles:puzzle": puzzles.puzzle_picture,
    "replays:replay": replays.result_picture,
    "tables:table": tables.invitation_picture,
    "tournaments:home": tournaments.invitation_picture,
    "tournaments:join": tournaments.invitation_picture,
    "tournaments:results": tournaments.podium_picture,
}


class SharingQuery(RequestBody):
    path = serializers.CharField(max_length=MAX_TYPED_LENGTH, help_text="Of a page, with its query if it has one.")


@dataclass(frozen=True)
class Sharing:
    picture: Annotated[Picture, with_description("What to draw.")]
    site: Annotated[str, with_description("The site's name.")]
    url: Annotated[str, with_description("The whole address of the picture's `path`.")]
    qr: Annotated[str, with_description("The QR code of `url`: a PNG, as a `data:` URL.")]


class SharingView(APIView):
    authentication_classes = [OptionalAuthentication]
    permission_classes = [AllowAny]

    @route("What a page's picture for sharing holds", None, Sharing, parameters=[SharingQuery])
    def get(self, request: Request) -> Response:
        picture = _picture_of(request, SharingQuery.parse(request.query_params.dict())["path"])
        url = request.build_absolute_uri(picture.path)  # never the caller's text, so the code leads only to our pages
        return Response(Sharing(picture, current_settings().name, url, qr_image(url)))


def _picture_of(request: Request, address: str) -> Picture:
    path, _mark, query = address.partition("?")
    try:
        page = resolve(path)
        describe = PICTURES[page.view_name]
    except (Resolver404, KeyError):
        raise Missing("no_such_picture", _("This page has no picture to share.")) from None
    return describe(request, QueryDict(query), **page.kwargs)
