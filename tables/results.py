"""How a hand ended, in words, for a table and for a replay alike."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _

from engine.game import AnyGame, Remark
from tables.models import Hand
from tables.wording import remark_text


def result(game: AnyGame, state: object, hand: Hand, names: Sequence[str]) -> dict[str, Any]:
    """`state` is the hand's last, and `names` are the players', by seat."""
    outcome = None if hand.voided else game.outcome(state)
    if outcome is None:
        return _scoreless(len(names), "voided", _("This hand was voided"))
    if hand.counts and not outcome.counts:
        return _scoreless(len(names), "passed_out", _("Nobody bid, so this hand scores nothing"))
    return {
        "headline": worded(outcome.headline, names),
        "items": [worded(item, names) for item in outcome.items],
        "scores": outcome.scores,
        "roles": outcome.roles,
        "counts": outcome.counts,
    }


def worded(remark: Remark, names: Sequence[str]) -> dict[str, Any]:
    return {"code": remark.code, "facts": remark.facts, "text": remark_text(remark, names)}


def _scoreless(seats: int, code: str, text: str) -> dict[str, Any]:
    headline = {"code": code, "facts": {}, "text": text}
    return {"headline": headline, "items": [], "scores": [0] * seats, "roles": [None] * seats, "counts": True}
