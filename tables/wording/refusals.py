"""Why the engine said no."""

from typing import Final

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from engine.refusal import Refusal
from tables.wording.facts import sentence
from tables.wording.glossary import Glossary

REFUSALS: Final[Glossary] = {
    # Data that makes no sense
    "not_a_record": _("This is not a hand record."),
    "unknown_format": _("The record's format is missing or unknown: it must be 1."),
    "unknown_game": _("The rules name no game that is played here."),
    "bad_option": _("The option “%(field)s” is unknown or has a value that is not allowed."),
    "bad_deal": _("“%(field)s” is missing or wrong in the deal."),
    "not_the_pack": _("The hands and the kitty are not a correct deal of this game's pack."),
    "bad_proof": _("“%(field)s” is missing or wrong in the proof of the shuffle."),
    "broken_commitment": _("The proof's seed does not match the hash that was published for it."),
    "deal_not_proved": _("These are not the cards that the proof's seed and randomness deal."),
    "malformed_action": _("This move cannot be understood: check “%(field)s”."),
    # The wrong moment
    "hand_over": _("This hand is over."),
    "not_your_turn": _("It is not your turn."),
    "wrong_phase": _("That cannot be done at this stage of the hand."),
    # Bidding
    "bid_too_low": _("Bid at least %(lowest)s, or pass."),
    "no_such_bid": _("Bids go in tens from %(lowest)s to %(highest)s."),
    "jokers_must_bid": _("You hold both jokers and must bid 3."),
    "only_spring_is_higher": _("Only spring is higher than the standing bid."),
    "spring_only_on_first_turn": _("Spring can be bid only on your first turn."),
    # Choosing cards
    "no_cards": _("Choose the cards to play."),
    "cards_not_held": _("You do not hold those cards."),
    "wrong_card_count": ngettext_lazy("Choose exactly %(count)d card.", "Choose exactly %(count)d cards.", "count"),
    # Beating a play
    "leader_cannot_pass": _("It is your lead, so you cannot pass."),
    "not_a_shape": _("These cards make no shape that can be played."),
    "rocket_as_kickers": _("At this table the two jokers cannot both be kickers."),
    "rocket_beats_all": _("Nothing beats the rocket."),
    "wrong_shape": _("The play to beat is %(shape)s, and your cards are another shape."),
    "wrong_length": _("The play to beat is %(shape)s of %(count)d cards: yours must be as long."),
    "too_low": _("Too low: you need %(shape)s higher than the last play."),
    # Leading and following in a trick
    "lead_of_mixed_suits": _("Lead cards of one suit. All trumps count as one suit."),
    "must_follow_suit": _("You hold %(suit)s and must follow with %(count)d of them."),
    "must_follow_pairs": ngettext_lazy(
        "You hold a pair of %(suit)s and must play it.",
        "You hold pairs of %(suit)s and must play %(count)d of them.",
        "count",
    ),
    "must_follow_tractor": _("You hold a tractor of %(length)d pairs in %(suit)s and must play it."),
    "must_follow_tractors": _("You hold tractors in %(suit)s and must play %(count)d of them, %(pairs)d pairs in all."),
    "must_follow_dragon": _("You hold a dragon and must play it."),
    "must_ruff_with_pairs": ngettext_lazy(
        "To answer wholly with trumps, you must include a pair of them.",
        "To answer wholly with trumps, you must include %(count)d pairs of them.",
        "count",
    ),
}


def refusal_text(refusal: Refusal) -> str:
    return sentence(REFUSALS, refusal.code, refusal.facts)
