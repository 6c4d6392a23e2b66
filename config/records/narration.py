"""A hand told line by line, for a person who may see every card."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from engine.decoding import encode
from engine.game import Action, Outcome
from engine.record import Replay
from tables import wording

_INDENT = "    "


def narrate(hand: Replay) -> Iterator[str]:
    game, rules = hand.game, encode(hand.rules)
    yield wording.table_title(rules)
    yield from (_INDENT + _labelled(label, value) for label, value in wording.describe_rules(rules))

    yield pgettext("account", "The deal")
    yield from _hands(hand, hand.steps[0].before if hand.steps else hand.state)
    yield _INDENT + _labelled(pgettext("account", "Kitty"), wording.cards_text(hand.deal.kitty))
    if hand.proved:
        yield _INDENT + _("The deal follows from the record’s proof.")

    if hand.steps:
        yield pgettext("account", "The play")
    for step in hand.steps:
        yield _INDENT + move_text(step.seat, step.action, str(game.summary(step.before)["phase"]))
        yield from (_INDENT * 2 + wording.remark_text(remark, ()) for remark in game.remarks(step.before, step.after))

    if outcome := game.outcome(hand.state):
        yield from _result(outcome)
    else:
        yield _("Unfinished. To act: %(seats)s") % {"seats": ", ".join(map(wording.seat_name, game.turn(hand.state)))}
        yield from _hands(hand, hand.state)


def move_text(seat: int, action: Action, phase: str) -> str:
    return f"{wording.seat_name(seat)} {wording.action_text(encode(action), phase)}"


def _hands(hand: Replay, state: object) -> Iterator[str]:
    for seat in range(hand.game.seats(hand.rules)):
        yield _INDENT + _labelled(wording.seat_name(seat), wording.cards_text(hand.game.view(state, seat).hand))


def _result(outcome: Outcome) -> Iterator[str]:
    yield wording.remark_text(outcome.headline, ())
    yield from (_INDENT + wording.remark_text(item, ()) for item in outcome.items)
    yield pgettext("account", "Scores")
    for seat, score in enumerate(outcome.scores):
        yield _INDENT + _labelled(wording.seat_name(seat), f"{score:+}" if score else "0")


def _labelled(label: str, value: str) -> str:
    return pgettext("account", "%(label)s: %(value)s") % {"label": label, "value": value}
