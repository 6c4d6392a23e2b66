from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.common.api import route
from accounts.selectors import user_of
from tables.api.answers import Snapshot
from tables.ladder import selectors, services
from tables.ladder.api.serializers import LadderRequest, LadderSerializer
from tables.snapshot import snapshot

_NO_STORE = {"Cache-Control": "no-store"}


@extend_schema(tags=["ratings"])
class LadderView(APIView):
    @route("The ratings of bot accounts and of the site's levels", None, LadderSerializer, parameters=[LadderRequest])
    def get(self, request: Request) -> Response:
        game = LadderRequest.parse(request.query_params.dict())["game"]
        ladder = {"places": selectors.ladder(game), "own": selectors.place_of(user_of(request), game)}
        return Response(LadderSerializer(ladder).data, headers=_NO_STORE)

    @route("As a bot account, play the site's bots for a rating", LadderRequest, Snapshot)
    def post(self, request: Request) -> Response:
        """The table is already playing. Until it finishes, asking again gives the same one."""
        user = user_of(request)
        return Response(snapshot(services.play(user, **LadderRequest.parse(request.data)), user.pk), headers=_NO_STORE)
