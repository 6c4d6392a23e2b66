"""Texts about a hand: its actions, why an action is illegal, and the lines of its result."""

from collections.abc import Mapping, Sequence
from typing import Any, Final

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext_lazy, pgettext_lazy

from engine.cards import Cards
from engine.errors import IllegalAction
from engine.game import Action, AnyGame, Remark
from engine.record import encode
from tables.wording.cards import Texts, cards_text, look_up, rank_name, shape_name, spell_out, suit_name

Fact = int | str | Cards

# The key is "type=value", "phase:type" or "type". They are tried in this order.
_ACTIONS: Final[Texts] = {
    "swap": pgettext_lazy("action", "gives away %(cards)s"),
    "pass": pgettext_lazy("action", "passes"),
    "bid:pass": pgettext_lazy("action", "does not bid"),
    "bid": pgettext_lazy("action", "bids %(value)s"),
    "bid=spring": pgettext_lazy("action", "bids spring"),
    "call": pgettext_lazy("action", "calls landlord"),
    "rob": pgettext_lazy("action", "robs"),
    "rob:pass": pgettext_lazy("action", "does not rob"),
    "raise=1": pgettext_lazy("action", "does not double"),
    "raise=2": pgettext_lazy("action", "doubles"),
    "raise=4": pgettext_lazy("action", "super-doubles"),
    "show=True": pgettext_lazy("action", "plays with an open hand"),
    "show=False": pgettext_lazy("action", "keeps the hand hidden"),
    "play_as": pgettext_lazy("action", "plays %(cards)s, wild as %(ranks)s"),
    "double=True": pgettext_lazy("action", "doubles"),
    "double=False": pgettext_lazy("action", "does not double"),
    "trump": pgettext_lazy("action", "names %(suit)s as trump"),
    "trump=none": pgettext_lazy("action", "names no trump suit"),
    "kitty=True": pgettext_lazy("action", "takes the kitty"),
    "kitty=False": pgettext_lazy("action", "leaves the kitty"),
    "bury": pgettext_lazy("action", "buries %(cards)s"),
    "play": pgettext_lazy("action", "plays %(cards)s"),
    "spring=True": pgettext_lazy("action", "plays on for spring"),
    "spring=False": pgettext_lazy("action", "stops with the bid made"),
}
_VALUE_NAMES: Final = {"trump": "suit"}  # the actions whose `value` needs translating, and what kind of value it is

REFUSALS: Final[Texts] = {
    # Data that makes no sense
    "not_a_record": gettext_lazy("This is not a hand record."),
    "unknown_format": gettext_lazy("The record's format is missing or unknown: it must be 1."),
    "unknown_game": gettext_lazy("The rules name no game that is played here."),
    "bad_option": gettext_lazy("The option “%(field)s” is unknown or has a value that is not allowed."),
    "doubling_with_rob": gettext_lazy("Doubling after a bid of 3 does not go with robbing. Turn one of them off."),
    "doubling_with_raises": gettext_lazy("Doubling after a bid of 3 does not go with raises. Turn one of them off."),
    "wild_needs_full_mode": gettext_lazy("Wild cards cannot be played in the speed or the swap mode."),
    "bad_deal": gettext_lazy("“%(field)s” is missing or wrong in the deal."),
    "not_the_pack": gettext_lazy("The hands and the kitty are not a correct deal of this game's pack."),
    "bad_proof": gettext_lazy("“%(field)s” is missing or wrong in the proof of the shuffle."),
    "broken_commitment": gettext_lazy("The proof's seed does not match the hash that was published for it."),
    "deal_not_proved": gettext_lazy("These are not the cards that the proof's seed and randomness deal."),
    "malformed_action": gettext_lazy("This move cannot be understood: check “%(field)s”."),
    "bad_endgame": gettext_lazy("“%(field)s” is missing or wrong in the endgame."),
    "bad_ranks": gettext_lazy("Write the cards of “%(field)s” with 3 4 5 6 7 8 9 T J Q K A 2, and X and D for jokers."),
    "bad_hand_size": gettext_lazy("“%(field)s” must have from 1 to %(count)d cards."),
    "too_many_of_a_rank": gettext_lazy("There are too many of %(name)s: a pack has only %(count)d."),
    "which_joker": gettext_lazy("Say which joker “%(field)s” has: X for the small one, or D for the big one."),
    "not_the_defence": gettext_lazy("These are not the moves that the other seats made. Please start again."),
    "too_hard": gettext_lazy("This endgame cannot be solved within %(count)d steps. Try one with fewer cards."),
    # The wrong moment
    "hand_over": gettext_lazy("This hand is over."),
    "not_your_turn": gettext_lazy("It is not your turn."),
    "wrong_phase": gettext_lazy("That cannot be done at this stage of the hand."),
    # Bidding
    "bid_too_low": gettext_lazy("Bid at least %(lowest)s, or pass."),
    "no_such_bid": gettext_lazy("Bids go in tens from %(lowest)s to %(highest)s."),
    "jokers_must_bid": gettext_lazy("You hold both jokers and must bid 3."),
    "jokers_must_call": gettext_lazy("You hold both jokers and must call or rob."),
    "no_robbing": gettext_lazy("At this table you bid 1, 2 or 3, or pass."),
    "no_points_bidding": gettext_lazy("At this table you call or rob, and bid no points."),
    "already_called": gettext_lazy("Somebody has called already. Rob, or pass."),
    "nobody_called": gettext_lazy("Nobody has called yet. Call, or pass."),
    "only_spring_is_higher": gettext_lazy("Only spring is higher than the standing bid."),
    "spring_only_on_first_turn": gettext_lazy("Spring can be bid only on your first turn."),
    # Choosing cards
    "no_cards": gettext_lazy("Choose the cards to play."),
    "cards_not_held": gettext_lazy("You do not hold those cards."),
    "wrong_card_count": ngettext_lazy("Choose exactly %(count)d card.", "Choose exactly %(count)d cards.", "count"),
    # Beating a play
    "leader_cannot_pass": gettext_lazy("It is your lead, so you cannot pass."),
    "not_a_shape": gettext_lazy("These cards make no shape that can be played."),
    "rocket_as_kickers": gettext_lazy("At this table the two jokers cannot both be kickers."),
    "rocket_beats_all": gettext_lazy("Nothing beats the rocket."),
    "wrong_shape": gettext_lazy("The play to beat is %(shape)s, and your cards are another shape."),
    "wrong_length": gettext_lazy("The play to beat is %(shape)s of %(count)d cards: yours must be as long."),
    "too_low": gettext_lazy("Too low: you need %(shape)s higher than the last play."),
    "weaker_bomb": gettext_lazy("Too low: a soft bomb is below a hard one, and both are below four wild cards."),
    # Wild cards
    "no_wild_cards": gettext_lazy("This table has no wild cards."),
    "wild_ranks_missing": gettext_lazy("Say what the wild cards stand for."),
    "wrong_wild_count": gettext_lazy("Name one rank for each wild card in the play (%(count)d)."),
    "wild_cards_alone": gettext_lazy("Wild cards played alone stand for themselves."),
    "five_of_a_rank": gettext_lazy("A play cannot have more than four cards of one rank."),
    # Leading and following in a trick
    "lead_of_mixed_suits": gettext_lazy("Lead cards of one suit. All trumps count as one suit."),
    "must_follow_suit": gettext_lazy("You hold %(suit)s and must follow with %(count)d of them."),
    "must_follow_pairs": ngettext_lazy(
        "You hold a pair of %(suit)s and must play it.",
        "You hold pairs of %(suit)s and must play %(count)d of them.",
        "count",
    ),
    "must_follow_tractor": gettext_lazy("You hold a tractor of %(length)d pairs in %(suit)s and must play it."),
    "must_follow_tractors": gettext_lazy(
        "You hold tractors in %(suit)s and must play %(count)d of them, %(pairs)d pairs in all."
    ),
    "must_follow_dragon": gettext_lazy("You hold a dragon and must play it."),
    "must_ruff_with_pairs": ngettext_lazy(
        "To answer wholly with trumps, you must include a pair of them.",
        "To answer wholly with trumps, you must include %(count)d pairs of them.",
        "count",
    ),
}

_HEADLINES: Final[Texts] = {
    "landlord_won": gettext_lazy("The landlord wins"),
    "farmers_won": gettext_lazy("The farmers win"),
    "redeal": gettext_lazy("Nobody bid: the cards are dealt again"),
    "showdown": gettext_lazy("Nobody bid: %(seat)s loses the showdown"),
}

_SCORE_ITEMS: Final[Texts] = {
    "stake": pgettext_lazy("score", "Stake %(value)s"),
    "bid": pgettext_lazy("score", "Bid ×%(value)s"),
    "bombs": ngettext_lazy("%(count)d bomb ×%(factor)d", "%(count)d bombs ×%(factor)d", "count"),
    "robs": ngettext_lazy("%(count)d rob ×%(factor)d", "%(count)d robs ×%(factor)d", "count"),
    "soft_bombs": ngettext_lazy("%(count)d soft bomb ×%(factor)d", "%(count)d soft bombs ×%(factor)d", "count"),
    "hard_bombs": ngettext_lazy("%(count)d hard bomb ×%(factor)d", "%(count)d hard bombs ×%(factor)d", "count"),
    "pure_bomb": gettext_lazy("Bomb of four wild cards ×%(factor)d"),
    "raised": gettext_lazy("%(seat)s raised ×%(factor)d"),
    "open_hand": gettext_lazy("Open hand ×%(factor)d"),
    "rocket": gettext_lazy("Rocket ×%(factor)d"),
    "spring": gettext_lazy("Spring ×%(factor)d"),
    "reverse_spring": gettext_lazy("Farmers' spring ×%(factor)d"),
    "capped": gettext_lazy("×%(uncapped)d capped at ×%(factor)d"),
    "doubled": gettext_lazy("Doubling for %(seat)s ×%(factor)d"),
    "showdown_most": gettext_lazy("%(seat)s holds the most jokers and 2s (%(count)d)"),
    "showdown_big_joker": gettext_lazy("Tied on jokers and 2s (%(count)d); %(seat)s holds the big joker"),
    "showdown_small_joker": gettext_lazy("Tied on jokers and 2s (%(count)d); %(seat)s holds the small joker"),
    "showdown_twos_and_aces": gettext_lazy("Tied on jokers and 2s; %(seat)s holds the most 2s and aces (%(count)d)"),
    "showdown_tied": gettext_lazy("The showdown is a tie"),
    "showdown_payment": gettext_lazy("%(seat)s pays %(value)d to each of the others"),
    "score_bid": pgettext_lazy("score", "Bid %(bid)s"),
    "score_spring_bid": pgettext_lazy("score", "Bid spring"),
    "score_captured": gettext_lazy("The landlord took %(points)d points in tricks"),
    "score_landlord_fined": gettext_lazy("The landlord's failed throws −%(fine)d"),
    "score_farmers_fined": gettext_lazy("The farmers' failed throws +%(fine)d"),
    "score_points": gettext_lazy("The landlord ends with %(points)d points"),
    "score_payout": pgettext_lazy("score", "%(row)s ×%(times)d"),
    "score_blind": gettext_lazy("Kitty left alone ×%(factor)d"),
}

_CONFIRMATIONS: Final[Texts] = {
    "confirm_throw": gettext_lazy(
        "Throw %(cards)s? If anyone can beat a part of it, the throw fails and you are fined."
    ),
    "confirm_bid_out_of_reach": gettext_lazy(
        "Burying %(buried)d points leaves %(left)d in play, short of your bid of %(bid)d. Bury them anyway?"
    ),
}

_COMMENTARY: Final[Texts] = {
    "swapped_to_next": gettext_lazy("Each player's three cards go to the next seat"),
    "swapped_to_previous": gettext_lazy("Each player's three cards go to the previous seat"),
    "became_landlord": gettext_lazy("%(seat)s is landlord with a bid of %(value)s"),
    "landlord_by_call": gettext_lazy("%(seat)s is landlord, at ×%(value)d"),
    "wild_drawn": gettext_lazy("The wild rank is %(rank)s"),
    "landlord_by_spring": gettext_lazy("%(seat)s is landlord with a bid of spring"),
    "landlord_by_default": gettext_lazy("Nobody bid, so %(seat)s is landlord at %(value)s"),
    "kitty_shown": gettext_lazy("The kitty is shown and goes to %(seat)s: %(cards)s"),
    "kitty_taken": gettext_lazy("%(seat)s takes the kitty: %(cards)s"),
    "played_shape": "%(shape)s",
    "throw_stood": gettext_lazy("The throw by %(seat)s stands"),
    "throw_failed": gettext_lazy(
        "The throw fails: %(seat)s is fined %(fine)d and must lead %(cards)s. The landlord has %(total)d"
    ),
    "ruff": gettext_lazy("%(seat)s ruffs"),
    "overruff": gettext_lazy("%(seat)s overruffs"),
    "dragon": gettext_lazy("%(seat)s plays a dragon"),
    "trick_to_landlord": gettext_lazy("%(seat)s wins the trick and %(points)d points, making %(total)d"),
    "trick_to_farmer": gettext_lazy("%(seat)s wins the trick and keeps %(points)d points from the landlord"),
}

REMARKS: Final[Texts] = {**_HEADLINES, **_SCORE_ITEMS, **_CONFIRMATIONS, **_COMMENTARY}

ROWS_WON: Final[Texts] = {
    "bid_spring": gettext_lazy("Spring bid and made"),
    "spring": gettext_lazy("Every trick won: spring"),
    "made": gettext_lazy("Bid made"),
}

ROWS_LOST: Final[Texts] = {
    "bid_spring": gettext_lazy("Spring bid and lost"),
    "spring": gettext_lazy("Played on for spring and lost"),
    "down": gettext_lazy("Short of the bid"),
    "far_down": gettext_lazy("Under half the bid"),
    "shut_out": pgettext_lazy("score", "Zero points or fewer"),
}


def action_text(action: Mapping[str, Any], phase: str) -> str:
    """The words that follow the player's name, for an action (as JSON) that was taken in `phase`."""
    kind = action["type"]
    narrower = (f"{kind}={action.get('value')}", f"{phase}:{kind}")
    code = next((code for code in narrower if code in _ACTIONS), kind)
    facts = {
        _VALUE_NAMES.get(kind, name) if name == "value" else name: tuple(value) if name == "cards" else value
        for name, value in action.items()
        if name not in ("type", "seat")
    }
    if ranks := facts.pop("as", None):
        return sentence(_ACTIONS, "play_as", {**facts, "ranks": " ".join(map(rank_name, ranks))})
    return sentence(_ACTIONS, code, facts)


def action_text_after(game: AnyGame, state: object, action: Action) -> str:
    """The same, for an action that is taken in this state of a hand."""
    return action_text(encode(action), game.question(state) or str(game.summary(state)["phase"]))


def refusal_text(refusal: IllegalAction) -> str:
    return sentence(REFUSALS, refusal.code, refusal.facts)


def remark_text(remark: Remark, names: Sequence[str]) -> str:
    """The text of a headline, a score line, a question to confirm or a comment. `names` are by seat."""
    facts = dict(remark.facts)
    match facts:
        case {"key": str(key), "payout": int(payout)}:
            facts |= {"row": look_up(ROWS_WON if payout > 0 else ROWS_LOST, key), "times": abs(payout)}
    return sentence(REMARKS, remark.code, facts, names)


def seat_name(seat: int) -> str:
    """The name of a player whose real name is not known. The seat is numbered as in a hand record."""
    return _("Seat %(number)d") % {"number": seat}


def sentence(texts: Texts, code: str, facts: Mapping[str, Fact], names: Sequence[str] = ()) -> str:
    """Fills the code's text with the facts. If the text or a fact is missing, it lists the code and the facts."""
    words = {name: _in_words(name, fact, names) for name, fact in facts.items()}
    try:
        return texts[code] % words
    except KeyError:
        details = ", ".join(map(str, words.values()))
        return f"{spell_out(code)}: {details}" if details else spell_out(code)


def _in_words(name: str, fact: Fact, names: Sequence[str]) -> int | str:
    match name, fact:
        case "seat", int(seat):
            return names[seat] if 0 <= seat < len(names) else seat_name(seat)
        case "suit", str(suit):
            return suit_name(suit)
        case "rank", str(rank):
            return rank_name(rank)
        case "shape", str(shape):
            return shape_name(shape)
    return cards_text(fact) if isinstance(fact, tuple) else fact
