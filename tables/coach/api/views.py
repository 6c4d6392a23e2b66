from typing import Final

from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.common.api import route
from accounts.selectors import user_of
from tables.coach import selectors
from tables.coach.api.serializers import ExpertHint, HandReview
from tables.coach.selectors import review_report
from tables.coach.services import hints, reviews
from tables.replays.selectors import released_hand
from tables.services.access import visit_table

_NO_STORE: Final = {"Cache-Control": "no-store"}


class Reviews(APIView):
    @route("The coach's review of your play in a released hand", None, HandReview)
    def get(self, request: Request, table_id: str, deal_number: int) -> Response:
        user = user_of(request)
        hand = released_hand(table_id, deal_number, user)
        return Response(review_report(hand, selectors.own_seat(hand, user)), headers=_NO_STORE)

    @route("Ask for that review", None, HandReview)
    def post(self, request: Request, table_id: str, deal_number: int) -> Response:
        user = user_of(request)
        hand = released_hand(table_id, deal_number, user)
        return Response(review_report(hand, reviews.request_review(hand, user).seat))


class ExpertHints(APIView):
    @route("The expert's move, at a practice table", None, ExpertHint)
    def get(self, request: Request, table_id: str) -> Response:
        user = user_of(request)
        return Response(hints.request_hint(visit_table(table_id, user), user), headers=_NO_STORE)
