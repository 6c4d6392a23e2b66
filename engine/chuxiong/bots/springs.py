"""Whether to play for a spring (春天), from the chance that a hand wins every trick."""

from math import comb, prod
from typing import Final

from engine.cards import Cards
from engine.chuxiong.bots.odds import Odds
from engine.chuxiong.units import SUITS_IN_PLAY, TRUMPS, Trump, height, order_for, split
from engine.chuxiong.view import ChuxiongView

_SURE: Final = 0.9


def should_bid_spring(view: ChuxiongView, trump: Trump) -> bool:
    payouts = view.rules.payouts
    return _is_worth_it(_all_tricks_chance(view, trump), risked=payouts.bid_spring, instead_of=payouts.spring)


def should_play_blind(view: ChuxiongView) -> bool:
    return _all_tricks_chance(view, view.trump) > _SURE


def should_play_on(view: ChuxiongView) -> bool:
    payouts = view.rules.payouts
    return _is_worth_it(_all_tricks_chance(view, view.trump), risked=payouts.spring, instead_of=payouts.made)


def _is_worth_it(chance: float, *, risked: int, instead_of: int) -> bool:
    return (2 * chance - 1) * risked > instead_of


def _all_tricks_chance(view: ChuxiongView, trump: Trump | None) -> float:
    """The chance of winning every trick by leading the hand from the top, trumps first."""
    order = order_for(trump)
    odds = Odds(view, order)
    hand = order.arranged(view.hand)
    suits = {suit: order.of_suit(hand, suit) for suit in SUITS_IN_PLAY}
    chance = prod(_suit_runs(cards, suit, odds) for suit, cards in suits.items())
    if len(suits[TRUMPS]) < len(hand):
        chance *= prod(1 - _holds_more(seat, TRUMPS, len(suits[TRUMPS]), odds) for seat in odds.others)
    return chance


def _suit_runs(cards: Cards, suit: str, odds: Odds) -> float:
    """The chance that no part is beaten. To beat one, a seat needs a higher part, and enough cards to keep it."""
    chance, drawn = 1.0, 0
    for part in sorted(split(cards, odds.order), key=lambda part: -height(part, odds.order)):
        for seat in odds.others:
            keeps = _holds_more(seat, suit, drawn, odds) if drawn else 1.0
            chance *= 1 - keeps * odds.has_higher(seat, suit, len(part), height(part, odds.order))
        drawn += len(part)
    return chance


def _holds_more(seat: int, suit: str, than: int, odds: Odds) -> float:
    unseen, share = len(odds.unseen[suit]), odds.share(seat, suit)
    return sum(
        comb(unseen, held) * share**held * (1 - share) ** (unseen - held) for held in range(than + 1, unseen + 1)
    )
