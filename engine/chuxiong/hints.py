"""Hints, and the move made for a player whose time is up. Neither ever risks a throw."""

from typing import Final

from engine.chuxiong.actions import ChuxiongAction, Pass, Play, PlayOn, TakeKitty
from engine.chuxiong.bots.normal import ranked
from engine.chuxiong.following import is_only_answer
from engine.chuxiong.referee import preview
from engine.chuxiong.view import ChuxiongView

MOST_HINTS: Final = 8

_CAUTIOUS: Final[dict[str, ChuxiongAction]] = {"bid": Pass(), "kitty": TakeKitty(True), "spring": PlayOn(False)}


def hints(view: ChuxiongView) -> list[ChuxiongAction]:
    return ranked(view)[:MOST_HINTS] if view.seat in view.turn else []


def default_action(view: ChuxiongView) -> ChuxiongAction:
    """It never raises the stakes, and it prefers a move that a player would not be asked to confirm."""
    if view.phase in _CAUTIOUS:
        return _CAUTIOUS[view.phase]
    return min(hints(view), key=lambda action: len(preview(view, action)))


def is_forced(view: ChuxiongView, action: ChuxiongAction) -> bool:
    """The only answer to a lead, or the lead of a last card."""
    if not isinstance(action, Play):
        return False
    if view.trick is None:
        return len(view.hand) == 1
    return is_only_answer(action.cards, view.hand, view.trick.lead, view.order)
