"""A whole game on one page, as unlike the site's own as the interface allows. The apps have never heard of it.

Two or six play, and nobody bids: the first seat is the landlord. All say at once whether they dare. Then
each seat shows one card. A farmer who shows a higher rank than the landlord wins a stake, and any other loses one;
a dare by either doubles it.
"""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from engine.cards import Cards, pack_of, rank_of, without
from engine.deal import Deal, check_deal, dealt
from engine.errors import IllegalAction
from engine.game import LEVELS, Action, Game, Outcome, Preset, Remark, Reveal, Rules, TableOptions, View

RANKS = "23456789TJQKA"
PACK = pack_of(RANKS)
HAND_SIZE = 4


class HighCardRules(Rules, frozen=True, kw_only=True, tag="high_card"):
    chairs: Literal[2, 6] = 2


class HighCardOptions(TableOptions, frozen=True, kw_only=True):
    landlord_stays: bool = False


class Dare(Action, frozen=True, tag="dare"):
    boldly: bool


class Show(Action, frozen=True, tag="show"):
    cards: Cards


class HighCardView(View, frozen=True, kw_only=True, tag="high_card"):
    shown: dict[int, Cards]


class State(Struct, frozen=True):
    rules: HighCardRules
    deal: Deal
    dares: dict[int, bool]
    shown: dict[int, Cards]


def deal(rules, seed, first):
    return Deal(*dealt(PACK, seed, seats=rules.chairs, hand_size=HAND_SIZE), first)


def start(rules, deal):
    check_deal(deal, PACK, seats=rules.chairs, hand_size=HAND_SIZE)
    return State(rules, deal, {}, {})


def phase(state):
    return "dare" if len(state.dares) < state.rules.chairs else "show" if turn(state) else "over"


def turn(state):
    seats = range(state.rules.chairs)
    undecided = tuple(seat for seat in seats if seat not in state.dares)
    return undecided or tuple(seat for seat in seats if seat not in state.shown)[:1]


def hands(state):
    return tuple(without(hand, state.shown.get(seat, ())) for seat, hand in enumerate(state.deal.hands))


def view(state, seat):
    held = hands(state)
    return HighCardView(
        phase=phase(state),
        turn=turn(state),
        seat=seat,
        hand=() if seat is None else tuple(sorted(held[seat], key=height)),
        counts=tuple(map(len, held)),
        landlord=state.deal.first,
        shown=state.shown,
    )


def preview(view, action):
    if view.phase == "over":
        raise IllegalAction("hand_over")
    if view.seat not in view.turn:
        raise IllegalAction("not_your_turn")
    if isinstance(action, Dare) != (view.phase == "dare"):
        raise IllegalAction("wrong_phase")
    if isinstance(action, Show):
        without(view.hand, action.cards)
        if len(action.cards) != 1:
            raise IllegalAction("show_one_card" if action.cards else "no_cards")
    return ()


def apply(state, seat, action):
    preview(view(state, seat if seat in range(state.rules.chairs) else None), action)
    if isinstance(action, Dare):
        return replace(state, dares={**state.dares, seat: action.boldly})
    return replace(state, shown={**state.shown, seat: action.cards})


def outcome(state):
    if turn(state):
        return None
    seats, landlord = range(state.rules.chairs), state.deal.first
    heights = [height(*state.shown[seat]) for seat in seats]
    stakes = [state.rules.stake * 2 ** (state.dares[seat] + state.dares[landlord]) for seat in seats]
    scores = [stake if heights[seat] > heights[landlord] else -stake for seat, stake in enumerate(stakes)]
    scores[landlord] -= sum(scores)
    return Outcome(
        headline=Remark("cards_compared"),
        items=tuple(Remark("dared", {"seat": seat}) for seat in seats if state.dares[seat]),
        scores=tuple(scores),
        roles=tuple("landlord" if seat == landlord else "farmer" for seat in seats),
        statistics=tuple({"dares": int(state.dares[seat])} for seat in seats),
        counts=True,
    )


def hints(view):
    if view.seat not in view.turn:
        return []
    return [Dare(True), Dare(False)] if view.phase == "dare" else [Show((card,)) for card in reversed(view.hand)]


def height(card):
    return f"{RANKS}XD".index(rank_of(card))


HIGH_CARD = Game(
    name="high_card",
    rules_type=HighCardRules,
    options_type=HighCardOptions,
    deal_type=Deal,
    view_type=HighCardView,
    action_type=Dare | Show,
    variant_option="chairs",
    first_option="landlord_stays",
    presets={"plain": Preset()},
    tournament_rules={"stake": 3},
    seats=lambda rules: rules.chairs,
    opening_first=lambda rules, options, host, seed: host,
    next_first=lambda options, state: (state.deal.first + (not options.landlord_stays)) % state.rules.chairs,
    deal=deal,
    start=start,
    turn=turn,
    apply=apply,
    remarks=lambda before, after: (),
    outcome=outcome,
    reveal=lambda state: Reveal(hands(state), {"stock": state.deal.kitty}),
    summary=lambda state: {"phase": phase(state), "landlord": state.deal.first},
    view=view,
    for_screen=lambda view, options: view,
    preview=preview,
    hints=hints,
    legal=hints,
    default_action=lambda view: hints(view)[-1],
    bots=dict.fromkeys(LEVELS, lambda view, random: random.choice(hints(view))),
)
