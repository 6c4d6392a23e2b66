"""What the front page shows even to a stranger."""

from drf_spectacular.utils import extend_schema
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import ViewSet

from accounts.api.authentication import OptionalAuthentication
from tables.api import games, listing
from tables.api.shapes import TableList
from tables.services import lobby


@extend_schema(tags=["tables"])
class Front(ViewSet):
    authentication_classes = [OptionalAuthentication]
    permission_classes = [AllowAny]

    @extend_schema(summary="The games, with their presets and options", responses={200: games.GameList})
    def games(self, request: Request) -> Response:
        return Response(games.on_offer())

    @extend_schema(summary="Public tables with a free seat, newest first", responses={200: TableList})
    def lobby(self, request: Request) -> Response:
        return Response(listing.in_one_page(lobby.open_tables()), headers={"Cache-Control": "no-store"})
