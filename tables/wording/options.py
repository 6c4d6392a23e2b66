"""Rules and table options, by their path: `mode`, `counter`, `payouts.made`."""

from typing import Final

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext, pgettext_lazy

from tables.wording.glossary import Glossary, look_up, spell_out

LABELS: Final[Glossary] = {
    "stake": pgettext_lazy("option", "Stake"),
    "mode": pgettext_lazy("option", "Mode"),
    "all_pass": pgettext_lazy("option", "If nobody bids"),
    "doubling": pgettext_lazy("option", "Doubling"),
    "jokers_must_bid": pgettext_lazy("option", "Both jokers must bid"),
    "rocket_kickers": pgettext_lazy("option", "Both jokers as kickers"),
    "cap": pgettext_lazy("option", "Multiplier cap"),
    "counter": pgettext_lazy("option", "Card counter"),
    "first_bidder": pgettext_lazy("option", "First to bid"),
    "players": pgettext_lazy("option", "Players"),
    "payouts.bid_spring": pgettext_lazy("option", "Payout: spring was bid"),
    "payouts.blind": pgettext_lazy("option", "Payout: kitty left alone"),
    "payouts.spring": pgettext_lazy("option", "Payout: spring in play"),
    "payouts.made": pgettext_lazy("option", "Payout: bid made"),
    "payouts.down": pgettext_lazy("option", "Payout: short of the bid"),
    "payouts.far_down": pgettext_lazy("option", "Payout: under half the bid"),
    "payouts.shut_out": pgettext_lazy("option", "Payout: no points"),
}

_HELP: Final[Glossary] = {
    "stake": _("Multiplies every score."),
    "mode": _("Speed leaves out the 3s, 4s and 5s. In Swap three, everyone passes on three cards before bidding."),
    "all_pass": _("In a showdown, whoever holds the most jokers and 2s pays the others."),
    "doubling": _("After a bid of 3, farmers who had no turn to bid may double, and the landlord may double back."),
    "jokers_must_bid": _("Whoever holds both jokers must bid 3."),
    "rocket_kickers": _("The two jokers may go together as the single kickers of an aeroplane or a four."),
    "cap": _("The most that bombs, the rocket and spring can multiply a score by."),
    "counter": _("Shows how many cards of each rank are neither played nor in your hand."),
    "first_bidder": _("With “Last winner”, the host bids first in the first hand."),
    "payouts.bid_spring": _("Won from each farmer by taking every trick, or else lost to each."),
    "payouts.blind": _("Multiplies the payout of a spring bid without the kitty."),
    "payouts.spring": _(
        "For winning every trick without having bid spring. Lost by playing on for spring and failing."
    ),
    "payouts.made": _("Won from each farmer when the points reach the bid."),
    "payouts.down": _("Lost to each farmer with at least half the bid."),
    "payouts.far_down": _("Lost to each farmer with some points, but under half the bid."),
    "payouts.shut_out": _("Lost to each farmer with zero points or fewer."),
}

_VALUES: Final[Glossary] = {
    "mode=full": pgettext_lazy("option value", "Classic"),
    "mode=speed": pgettext_lazy("option value", "Speed"),
    "mode=swap": pgettext_lazy("option value", "Swap three"),
    "all_pass=redeal": pgettext_lazy("option value", "Deal again"),
    "all_pass=showdown": pgettext_lazy("option value", "Showdown"),
    "cap=None": pgettext_lazy("option value", "No cap"),
    "first_bidder=rotating": pgettext_lazy("option value", "In rotation"),
    "first_bidder=winner": pgettext_lazy("option value", "Last winner"),
    "players=3": pgettext_lazy("option value", "3 players"),
    "players=4": pgettext_lazy("option value", "4 players"),
    "players=5": pgettext_lazy("option value", "5 players"),
}

_MULTIPLIERS: Final = ("cap", "payouts.")


def option_label(path: str) -> str:
    return look_up(LABELS, path)


def option_help(path: str) -> str:
    return str(_HELP.get(path, ""))


def value_label(path: str, value: object) -> str:
    if (key := f"{path}={value}") in _VALUES:
        return str(_VALUES[key])
    match value:
        case True:
            return pgettext("option value", "On")
        case False:
            return pgettext("option value", "Off")
        case None:
            return pgettext("option value", "None")
        case int() if path.startswith(_MULTIPLIERS):
            return f"×{value}"
    return spell_out(str(value))
