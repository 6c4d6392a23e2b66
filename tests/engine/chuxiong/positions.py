"""Positions written as text, for tests that read like the rules."""

from itertools import chain

import pytest

from engine.cards import without
from engine.chuxiong import CHUXIONG
from engine.chuxiong.actions import Bid, Bury, NameTrump, Pass, Play, TakeKitty
from engine.chuxiong.following import check_follow
from engine.chuxiong.rules import PACK, ChuxiongOptions, ChuxiongRules
from engine.chuxiong.state import State
from engine.chuxiong.tricks import followed, opened, read_lead
from engine.chuxiong.units import order_for
from engine.deal import Deal
from engine.errors import IllegalAction

TOP_TRUMPS = "D D X X 2h 2h 2s 2s Ah Ah Kh Kh Qh Qh Jh Jh"


def cards(text):
    return tuple(text.split())


def text(some_cards):
    return " ".join(some_cards)


def dealt(*hands, kitty="", first=0, **options):
    """A whole deal in which the hands and the kitty hold at least these cards."""
    rules = ChuxiongRules(**options)
    piles = [list(cards(pile)) for pile in (*hands, *[""] * (rules.players - len(hands)), kitty)]
    rest = list(without(PACK, chain(*piles)))
    for pile, size in zip(piles, [*[rules.hand_size] * rules.players, rules.kitty_size], strict=True):
        while len(pile) < size:
            pile.append(rest.pop())
    return CHUXIONG.start(rules, Deal(tuple(map(tuple, piles[:-1])), tuple(piles[-1]), first))


def after(state, *actions):
    """Each action is taken by the seat whose turn it is; text is a play."""
    for action in actions:
        state = CHUXIONG.apply(state, state.actor, Play(cards(action)) if isinstance(action, str) else action)
    return state


def after_calls(state, calls):
    for call in calls.split():
        state = after(state, Pass() if call == "pass" else Bid(int(call) if call.isdigit() else call))
    return state


def burying(*hands, bid=80, trump="h", **deal):
    """Seat 0 is landlord and has just taken the kitty."""
    state = after(dealt(*hands, **deal), Bid(bid))
    while state.phase == "bid":
        state = after(state, Pass())
    state = after(state, NameTrump(trump))
    return after(state, TakeKitty(True)) if bid == "spring" else state


def leading(*hands, **deal):
    """Seat 0 is landlord, has put the kitty back, and is to lead."""
    state = burying(*hands, **deal)
    return after(state, Bury(state.deal.kitty))


def ending(*hands, bid=80, trump="h", points=0, leader=0, landlord_lost_a_trick=False, spring=None, **options):
    """The last few tricks, in which the seats hold exactly these cards and seat 0 is landlord."""
    order = order_for(trump)
    rules = ChuxiongRules(players=len(hands), **options)
    return State(
        rules=rules,
        deal=CHUXIONG.deal(rules, b"ending", 0),
        hands=tuple(order.arranged(cards(hand)) for hand in hands),
        phase="play",
        actor=leader,
        bid=bid,
        bidder=0,
        spring="bid" if bid == "spring" else spring,
        trump=trump,
        tricks=(opened(1, read_lead(("Td",), order), order),) if landlord_lost_a_trick else (),
        points=points,
    )


def trick_of(lead, *answers, trump="h"):
    order = order_for(trump)
    trick = opened(0, read_lead(cards(lead), order), order)
    for seat, answer in enumerate(answers, start=1):
        trick = followed(trick, seat, cards(answer), order)
    return trick


def objection(lead, *, holding, plays, trump="h"):
    """The code and facts with which an answer is refused, or None."""
    order = order_for(trump)
    try:
        check_follow(cards(plays), order.arranged(cards(holding)), read_lead(cards(lead), order), order)
    except IllegalAction as refusal:
        return refusal.code, refusal.facts
    return None


def refused(state, action, seat=None):
    """The code and facts with which `action` is refused, by default for the seat whose turn it is."""
    with pytest.raises(IllegalAction) as caught:
        CHUXIONG.apply(state, state.actor if seat is None else seat, action)
    return caught.value.code, caught.value.facts


def seen(state):
    return CHUXIONG.view(state, state.actor)


def screen(state, seat):
    return CHUXIONG.for_screen(CHUXIONG.view(state, seat), ChuxiongOptions())


def said(remarks):
    return [(remark.code, remark.facts) for remark in remarks]
