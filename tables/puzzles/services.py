"""Playing a puzzle or any position against the solver, and finding a win that a player missed."""

import logging
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Final

from django.core.cache import cache
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.common.errors import Forbidden, Refused, Throttled
from accounts.common.limits import count_attempt
from accounts.common.transactions import write_transaction
from accounts.models import User
from accounts.selectors import user_or_none
from engine.cards import Cards
from engine.catalog import endgames, puzzles
from engine.errors import IllegalAction
from engine.record import encode
from tables.bots.process import NoAnswer
from tables.live.change import refusing_illegal_actions
from tables.models import Hand, Move
from tables.puzzles import selectors, solving
from tables.puzzles.models import Attempt
from tables.replays.selectors import played_back, seat_in

_RETRY_SECONDS: Final = 3
_MISSED_WIN_SECONDS: Final = 3600

_logger = logging.getLogger(__name__)

# A request keeps its thread while it waits, and pages have few threads. So only some questions may wait for the
# solver, and only one of them may be slow. Others are turned away.
_questions: Final = threading.Semaphore(4)
_slow_question: Final = threading.Semaphore(1)


def play_puzzle(
    request: HttpRequest, puzzle: puzzles.Puzzle, moves: Sequence[Cards], want: puzzles.Want
) -> dict[str, Any]:
    """Answers the moves so far. The first thing that ends the player's first try is stored, and nothing after it."""
    user = user_or_none(request)
    count_attempt(request, "endgame", str(user.pk) if user else None)  # a whole club may share an address
    answer = _answer(request, puzzles.Question(puzzle.position, moves, want, is_strict=True))
    outcome = _outcome(answer, want)
    if user is None or outcome is None:
        return {**encode(answer), "attempt": None}
    with write_transaction():
        attempt = Attempt(user=user, puzzle=puzzle.id, puzzle_rating=puzzle.rating, outcome=outcome)
        Attempt.objects.bulk_create([attempt], ignore_conflicts=True)
    return {**encode(answer), "attempt": selectors.attempt_report(puzzle, selectors.progress_of(user))}


def play_position(
    request: HttpRequest, position: endgames.WrittenEndgame, moves: Sequence[Cards], want: puzzles.Want
) -> dict[str, Any]:
    """Only the last move is answered, so the caller may choose the earlier moves of any seat."""
    with refusing_illegal_actions():
        position.read()
    count_attempt(request, "endgame")
    return {**encode(_answer(request, puzzles.Question(position, moves, want))), "attempt": None}


def missed_win(request: HttpRequest, hand: Hand, user: User) -> dict[str, Any] | None:
    """Where the user gave away a forced win in a released hand that they lost. Auto-play's moves are not theirs."""
    seat = seat_in(hand, user)
    if seat is None:
        raise Forbidden("not_your_hand", _("Only those who played a hand can have it reviewed."))

    def search() -> dict[str, Any]:
        played = played_back(hand)
        outcome = played.game.outcome(played.state)
        if outcome is None or outcome.scores[seat] >= 0:
            return {}
        count_attempt(request, "endgame", str(user.pk))
        sources = list(hand.moves.values_list("source", flat=True))
        own = {at for at, step in enumerate(played.steps) if step.seat == seat and sources[at] == Move.Source.PLAYER}
        with _waiting_for_solver(_questions):
            missed = solving.missed_win([(step.before, step.action) for step in played.steps], own)
        if missed is None:
            return {}
        url = selectors.position_url(missed.position)
        return {"frame": missed.frame, "position": encode(missed.position), "url": url}

    return cache.get_or_set(f"missed-win:{hand.pk}:{seat}", search, _MISSED_WIN_SECONDS) or None


def _outcome(answer: puzzles.Answer, want: puzzles.Want) -> Attempt.Outcome | None:
    if want == "solution" or answer.status in ("losing", "lost"):
        return Attempt.Outcome.MISSED
    if want == "hint":
        return Attempt.Outcome.HINTED
    return Attempt.Outcome.SOLVED if answer.status == "won" else None


def _answer(request: HttpRequest, question: puzzles.Question) -> puzzles.Answer:
    with refusing_illegal_actions(), _waiting_for_solver(_questions):
        if answer := solving.answer(question, solving.QUICK):
            return answer
        with _waiting_for_solver(_slow_question):
            count_attempt(request, "hard_endgame")
            answer = solving.answer(question, solving.THOROUGH)
        if answer is None:
            raise IllegalAction("too_hard", count=solving.THOROUGH.steps)
        return answer


@contextmanager
def _waiting_for_solver(places: threading.Semaphore) -> Iterator[None]:
    """Holds one of the places. It refuses the request if none is free, or if the solver fails."""
    if not places.acquire(blocking=False):
        raise _busy()
    try:
        yield
    except NoAnswer as failure:
        _logger.warning("The endgame solver gave no answer: %s", failure)
        raise _busy() from None
    finally:
        places.release()


def _busy() -> Refused:
    return Throttled("solver_busy", _("The solver is busy. Please try again in a few seconds."), _RETRY_SECONDS)
