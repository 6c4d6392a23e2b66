from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.viewsets import ViewSet

from accounts.selectors import user_of
from tables.matching import selectors
from tables.matching.api.serializers import MatchQueuesSerializer, MatchRequest, MatchSearchSerializer
from tables.matching.services import tickets


@extend_schema(tags=["quick match"])
class QuickMatch(ViewSet):
    @extend_schema(responses=MatchSearchSerializer)
    def look(self, request: Request) -> Response:
        """How your search stands. A place in a queue lapses after 30 seconds without this."""
        return _show(tickets.poll(user_of(request)))

    @extend_schema(request=MatchRequest, responses=MatchSearchSerializer)
    def join(self, request: Request) -> Response:
        """Joins a queue. The table starts by itself, with no `ready/`."""
        return _show(tickets.join(user_of(request), selectors.mode_named(**MatchRequest.parse(request.data))))

    @extend_schema(request=None, responses=MatchSearchSerializer)
    def cancel(self, request: Request) -> Response:
        """Leaves the queue, unless a table was found first."""
        return _show(tickets.cancel(user_of(request)))

    @extend_schema(request=None, responses=MatchSearchSerializer)
    def bots(self, request: Request) -> Response:
        """Takes up the offer of an unrated table of bots, which is made after 15 seconds."""
        return _show(tickets.accept_bots(user_of(request)))

    @extend_schema(request=None, responses=MatchSearchSerializer)
    def practise(self, request: Request) -> Response:
        """Opens a table of bots, and keeps your place in the queue. That table is closed when you are matched."""
        return _show(tickets.practise(user_of(request)))

    @extend_schema(responses=MatchQueuesSerializer)
    def queues(self, request: Request) -> Response:
        """Every game and mode, and how many wait for it."""
        queues = [{"mode": mode, "waiting": count} for mode, count in selectors.queue_lengths(user_of(request)).items()]
        return Response(MatchQueuesSerializer({"results": queues, "next": None}).data)


def _show(search: tickets.Search) -> Response:
    return Response(MatchSearchSerializer(search).data, headers={"Cache-Control": "no-store"})
