"""The names of themes and grades, and a position's task in words."""

from typing import Final, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext, pgettext_lazy
from django_stubs_ext import StrOrPromise

from engine.cards import JOKERS
from engine.catalog import endgames, puzzles
from tables.wording.cards import cards_text, rank_name


class ThemeText(NamedTuple):
    name: StrOrPromise
    help: StrOrPromise


THEMES: Final[dict[puzzles.Theme, ThemeText]] = {
    "split_bomb": ThemeText(
        pgettext_lazy("theme", "Splitting a bomb"), gettext_lazy("A bomb or the rocket is worth more in pieces.")
    ),
    "feed_partner": ThemeText(
        pgettext_lazy("theme", "Feeding a partner"), gettext_lazy("Play what your partner needs to go out.")
    ),
    "hold_lead": ThemeText(
        pgettext_lazy("theme", "Holding the lead"), gettext_lazy("Start with a play that no opponent can beat.")
    ),
    "block": ThemeText(
        pgettext_lazy("theme", "Blocking"), gettext_lazy("Play high, so that the landlord’s low cards are stuck.")
    ),
    "force": ThemeText(
        pgettext_lazy("theme", "Forcing a high card"),
        gettext_lazy("Make it cost a top card to beat you."),
    ),
    "shape": ThemeText(
        pgettext_lazy("theme", "The right kind of play"),
        gettext_lazy("The obvious lead is of the wrong kind."),
    ),
    "split": ThemeText(pgettext_lazy("theme", "Splitting a set"), gettext_lazy("Break up a pair, a trio or a chain.")),
    "kicker": ThemeText(
        pgettext_lazy("theme", "The right kicker"), gettext_lazy("It matters which cards go with the set.")
    ),
    "bomb": ThemeText(pgettext_lazy("theme", "Bombing in time"), gettext_lazy("Play the bomb now, or it is too late.")),
    "pass": ThemeText(pgettext_lazy("theme", "Holding back"), gettext_lazy("You could beat it, but you must not.")),
}

# By the lowest rating of each.
_GRADES: Final = {
    1650: pgettext_lazy("puzzle grade", "Master"),
    1350: pgettext_lazy("puzzle grade", "Hard"),
    1100: pgettext_lazy("puzzle grade", "Medium"),
    0: pgettext_lazy("puzzle grade", "Easy"),
}


def grade_name(rating: int) -> str:
    return next(str(name) for lowest, name in _GRADES.items() if rating >= lowest)


def card_name(rank: str) -> str:
    return cards_text([rank]) if rank in JOKERS else rank_name(rank)


def seat_name(position: endgames.WrittenEndgame, seat: int) -> str:
    role = pgettext("role", "Landlord") if seat == position.landlord else pgettext("role", "Farmer")
    if seat == position.turn:
        name = pgettext("editor", "You")
    elif len(position.hands) == 2:
        name = pgettext("puzzle seat", "Opponent")
    elif seat == (position.turn + 1) % len(position.hands):
        name = pgettext("puzzle seat", "Next")
    else:
        name = pgettext("puzzle seat", "Previous")
    return f"{name} · {role}"


def task_text(position: endgames.WrittenEndgame) -> str:
    if position.landlord == position.turn:
        return _("All cards are open. You are the landlord: can you win?")
    return _("All cards are open. You are a farmer: can you win?")
