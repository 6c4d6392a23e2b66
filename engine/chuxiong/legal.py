"""Every legal action. The two copies of a card count as the same."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, combinations

from engine.cards import Cards, without
from engine.chuxiong import auction, following
from engine.chuxiong.actions import Bid, Bury, ChuxiongAction, NameTrump, Pass, Play, PlayOn, TakeKitty
from engine.chuxiong.tricks import Lead
from engine.chuxiong.units import PAIR, SINGLE, SUITS_IN_PLAY, TRUMP_CHOICES, Order, dragons_in, units_in
from engine.chuxiong.view import ChuxiongView
from engine.errors import IllegalAction


def legal(view: ChuxiongView) -> Iterable[ChuxiongAction]:
    match view.phase if view.seat in view.turn else None:
        case "bid":
            return Pass(), *map(Bid, auction.open_bids(view.rules, view.calls))
        case "trump":
            return map(NameTrump, TRUMP_CHOICES)
        case "kitty":
            return TakeKitty(True), TakeKitty(False)
        case "bury":  # from the end of the hand, so that a list that is cut loses the burials of trumps
            return (Bury(cards[::-1]) for cards in _selections(view.hand[::-1], view.kitty_size))
        case "play" if view.trick:
            return map(Play, _answers(view.hand, view.trick.lead, view.order))
        case "play":
            return map(Play, _leads(view.hand, view.order))
        case "spring":
            return PlayOn(False), PlayOn(True)
        case _:
            return ()


def _leads(hand: Cards, order: Order) -> Iterator[Cards]:
    """Singles, pairs, tractors and dragons come before the throws, of which there may be thousands."""
    suits, sizes = [order.of_suit(hand, suit) for suit in SUITS_IN_PLAY], range(PAIR, len(hand) + 1)
    units = (unit for size in (SINGLE, *sizes[::PAIR]) for cards in suits for unit in units_in(cards, size, order))
    listed = dict.fromkeys(chain(units, dragons_in(hand)))
    yield from listed
    yield from (throw for size in sizes for cards in suits for throw in _selections(cards, size) if throw not in listed)


def _answers(hand: Cards, lead: Lead, order: Order) -> Iterator[Cards]:
    duty = following.duty_of(hand, lead, order)
    if duty.dragons:
        yield from duty.dragons
        return
    owed = duty.held if len(duty.held) < lead.size else ()
    for rest in _selections(without(following.playable(hand, lead, order), owed), lead.size - len(owed)):
        with suppress(IllegalAction):
            following.check_follow(owed + rest, hand, lead, order)
            yield owed + rest


def _selections(cards: Cards, size: int) -> Iterable[Cards]:
    """Each way to take `size` of these cards, in which equal cards are side by side. A hand has at most 12,870."""
    return dict.fromkeys(combinations(cards, size))
