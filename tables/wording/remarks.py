"""Headlines, the lines of a score, questions to confirm, and commentary."""

from collections.abc import Sequence
from typing import Final

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy, pgettext_lazy

from engine.game import Remark
from tables.wording.facts import sentence
from tables.wording.glossary import Glossary, look_up

_HEADLINES: Final[Glossary] = {
    "landlord_won": _("The landlord wins"),
    "farmers_won": _("The farmers win"),
    "redeal": _("Nobody bid: the cards are dealt again"),
    "showdown": _("Nobody bid: %(seat)s loses the showdown"),
}

_SCORE_ITEMS: Final[Glossary] = {
    "stake": pgettext_lazy("score", "Stake %(value)s"),
    "bid": pgettext_lazy("score", "Bid ×%(value)s"),
    "bombs": ngettext_lazy("%(count)d bomb ×%(factor)d", "%(count)d bombs ×%(factor)d", "count"),
    "rocket": _("Rocket ×%(factor)d"),
    "spring": _("Spring ×%(factor)d"),
    "reverse_spring": _("Farmers' spring ×%(factor)d"),
    "capped": _("×%(uncapped)d capped at ×%(factor)d"),
    "doubled": _("Doubling for %(seat)s ×%(factor)d"),
    "showdown_most": _("%(seat)s holds the most jokers and 2s (%(count)d)"),
    "showdown_big_joker": _("Tied on jokers and 2s (%(count)d); %(seat)s holds the big joker"),
    "showdown_small_joker": _("Tied on jokers and 2s (%(count)d); %(seat)s holds the small joker"),
    "showdown_twos_and_aces": _("Tied on jokers and 2s; %(seat)s holds the most 2s and aces (%(count)d)"),
    "showdown_tied": _("The showdown is a tie"),
    "showdown_payment": _("%(seat)s pays %(value)d to each of the others"),
    "score_bid": pgettext_lazy("score", "Bid %(bid)s"),
    "score_spring_bid": pgettext_lazy("score", "Bid spring"),
    "score_captured": _("The landlord took %(points)d points in tricks"),
    "score_landlord_fined": _("The landlord's failed throws −%(fine)d"),
    "score_farmers_fined": _("The farmers' failed throws +%(fine)d"),
    "score_points": _("The landlord ends with %(points)d points"),
    "score_payout": pgettext_lazy("score", "%(row)s ×%(times)d"),
    "score_blind": _("Kitty left alone ×%(factor)d"),
}

_CONFIRMATIONS: Final[Glossary] = {
    "confirm_throw": _("Throw %(cards)s? If anyone can beat a part of it, the throw fails and you are fined."),
    "confirm_bid_out_of_reach": _(
        "Burying %(buried)d points leaves %(left)d in play, short of your bid of %(bid)d. Bury them anyway?"
    ),
}

_COMMENTARY: Final[Glossary] = {
    "swapped_to_next": _("Each player's three cards go to the next seat"),
    "swapped_to_previous": _("Each player's three cards go to the previous seat"),
    "became_landlord": _("%(seat)s is landlord with a bid of %(value)s"),
    "landlord_by_spring": _("%(seat)s is landlord with a bid of spring"),
    "landlord_by_default": _("Nobody bid, so %(seat)s is landlord at %(value)s"),
    "kitty_shown": _("The kitty is shown and goes to %(seat)s: %(cards)s"),
    "kitty_taken": _("%(seat)s takes the kitty: %(cards)s"),
    "played_shape": "%(shape)s",
    "throw_stood": _("The throw by %(seat)s stands"),
    "throw_failed": _(
        "The throw fails: %(seat)s is fined %(fine)d and must lead %(cards)s. The landlord has %(total)d"
    ),
    "ruff": _("%(seat)s ruffs"),
    "overruff": _("%(seat)s overruffs"),
    "dragon": _("%(seat)s plays a dragon"),
    "trick_to_landlord": _("%(seat)s wins the trick and %(points)d points, making %(total)d"),
    "trick_to_farmer": _("%(seat)s wins the trick and keeps %(points)d points from the landlord"),
}

REMARKS: Final[Glossary] = {**_HEADLINES, **_SCORE_ITEMS, **_CONFIRMATIONS, **_COMMENTARY}

ROWS_WON: Final[Glossary] = {
    "bid_spring": _("Spring bid and made"),
    "spring": _("Every trick won: spring"),
    "made": _("Bid made"),
}

ROWS_LOST: Final[Glossary] = {
    "bid_spring": _("Spring bid and lost"),
    "spring": _("Played on for spring and lost"),
    "down": _("Short of the bid"),
    "far_down": _("Under half the bid"),
    "shut_out": pgettext_lazy("score", "Zero points or fewer"),
}


def remark_text(remark: Remark, names: Sequence[str]) -> str:
    """`names` are the players', by seat."""
    facts = dict(remark.facts)
    match facts:
        case {"key": str(key), "payout": int(payout)}:
            facts |= {"row": look_up(ROWS_WON if payout > 0 else ROWS_LOST, key), "times": abs(payout)}
    return sentence(REMARKS, remark.code, facts, names)
