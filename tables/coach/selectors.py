"""Reads a review: whose seat it is about, and the report that its player sees."""

from typing import Any, Final

from django.utils.translation import gettext as _

from accounts.common.errors import Forbidden
from accounts.models import User
from engine.catalog import game_named
from engine.record import Replay, encode
from tables.coach.models import Review
from tables.models import Hand, Move
from tables.replays.selectors import played_back, seat_in
from tables.wording import action_text

_NOT_ASKED: Final = "none"
_MAX_COSTLY_DECISIONS: Final = 3
_MIN_COST: Final = 0.25  # in stakes; a smaller difference is not worth a player's attention


def own_seat(hand: Hand, user: User) -> int:
    """Returns the user's seat in the hand. Raises `Forbidden` if they did not play it."""
    seat = seat_in(hand, user)
    if seat is None:
        raise Forbidden("not_your_hand", _("Only those who played a hand can have it reviewed."))
    return seat


def has_coach(hand: Hand) -> bool:
    return game_named(hand.rules["game"]).appraise is not None


def review_report(hand: Hand, seat: int) -> dict[str, Any]:
    """Returns the review's status and, once it is done, the player's decisions.

    Forced moves, auto-play and time-outs are not decisions, so they are left out.
    """
    review = Review.objects.filter(hand=hand, seat=seat).first()
    if review is None or review.status != Review.Status.DONE:
        return {"status": review.status if review else _NOT_ASKED, "seat": seat, "decisions": []}
    played = played_back(hand)
    frames = [frame for frame, step in enumerate(played.steps) if step.seat == seat]
    sources = list(hand.moves.values_list("source", flat=True))
    decisions = [
        _decision(played, frame, appraisal)
        for frame, appraisal in zip(frames, review.appraisals, strict=True)
        if sources[frame] == Move.Source.PLAYER and not _is_forced(played, frame)
    ]
    for decision in sorted(decisions, key=lambda decision: -decision["cost"])[:_MAX_COSTLY_DECISIONS]:
        decision["costly"] = decision["cost"] >= _MIN_COST
    return {"status": review.status, "seat": seat, "decisions": decisions}


def _is_forced(played: Replay, frame: int) -> bool:
    step = played.steps[frame]
    return played.game.is_forced(played.game.view(step.before, step.seat), step.action)


def _decision(played: Replay, frame: int, appraisal: dict[str, Any]) -> dict[str, Any]:
    step = played.steps[frame]
    phase = str(played.game.summary(step.before)["phase"])

    def choice(action: dict[str, Any], estimate: dict[str, float]) -> dict[str, Any]:
        figures = {name: round(figure, 3) for name, figure in estimate.items()}
        return {"action": action, "text": action_text(action, phase), **figures}

    chosen = choice(encode(step.action), appraisal["after_played"])
    best = choice(appraisal["best"], appraisal["after_best"])
    cost = max(0.0, round(best["score"] - chosen["score"], 3))
    return {"frame": frame, "played": chosen, "best": best, "cost": cost, "costly": False}
