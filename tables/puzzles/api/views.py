from typing import Any, Final

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView
from rest_framework.viewsets import ViewSet

from accounts.common.api import route
from accounts.selectors import user_of, user_or_none
from engine.catalog import endgames, puzzles
from tables.puzzles import selectors, services
from tables.puzzles.api.serializers import (
    EndgameAnswer,
    EndgameRequest,
    MissedWinReport,
    Puzzle,
    PuzzleOverview,
    PuzzleRequest,
)
from tables.replays.selectors import released_hand

_THEME: Final = OpenApiParameter("theme", enum=puzzles.THEMES, description="Only a puzzle with this theme.")


@extend_schema(tags=["puzzles"])
class Puzzles(ViewSet):
    permission_classes = [AllowAny]

    @route("Your puzzle rating, and the themes", None, PuzzleOverview, operation_id="puzzles_overview")
    def overview(self, request: Request) -> Response:
        return _show(selectors.overview(_progress(request)))

    @route("A puzzle near your rating that you have not tried", None, Puzzle, parameters=[_THEME])
    def following(self, request: Request) -> Response:
        progress = _progress(request)
        return _show(selectors.puzzle_report(selectors.next_puzzle(progress, request.GET.get("theme", "")), progress))

    @route("The puzzle of the day", None, Puzzle)
    def today(self, request: Request) -> Response:
        return _show(selectors.puzzle_report(selectors.todays_puzzle(), _progress(request)))

    @route("A puzzle", None, Puzzle)
    def puzzle(self, request: Request, puzzle_id: str) -> Response:
        return _show(selectors.puzzle_report(selectors.puzzle_named(puzzle_id), _progress(request)))

    @route("Move in a puzzle, or ask for a hint or the solution", PuzzleRequest, EndgameAnswer)
    def play(self, request: Request, puzzle_id: str) -> Response:
        puzzle = selectors.puzzle_named(puzzle_id)
        return _show(services.play_puzzle(request, puzzle, **PuzzleRequest.parse(request.data)))

    @route("Move in any open position, or ask for a hint or the solution", EndgameRequest, EndgameAnswer)
    def play_position(self, request: Request) -> Response:
        fields = EndgameRequest.parse(request.data)
        moves, want = fields.pop("moves"), fields.pop("want")
        return _show(services.play_position(request, endgames.WrittenEndgame(**fields), moves, want))


@extend_schema(tags=["puzzles"])
class MissedWins(APIView):
    @route("Where you gave away a forced win, in a released hand of your own", None, MissedWinReport)
    def get(self, request: Request, table_id: str, deal_number: int) -> Response:
        user = user_of(request)
        return _show({"missed_win": services.missed_win(request, released_hand(table_id, deal_number, user), user)})


def _progress(request: Request) -> selectors.Progress:
    return selectors.progress_of(user_or_none(request))


def _show(report: dict[str, Any]) -> Response:
    return Response(report, headers={"Cache-Control": "no-store"})
