"""The normal bot, which is also auto-play and the source of hints: rules of thumb and simple odds, no search."""

from random import Random
from typing import Final

from engine.chuxiong.actions import Bury, ChuxiongAction, NameTrump, Play, PlayOn, TakeKitty
from engine.chuxiong.bots import bidding, playing, springs
from engine.chuxiong.bots.odds import Odds
from engine.chuxiong.view import ChuxiongView

BID_NOISE: Final = 5
"""Up to this many points are added to or taken from its estimate at random, so that bids don't reveal the hand."""


def choose(view: ChuxiongView, rng: Random) -> ChuxiongAction:
    if view.phase == "bid":
        return bidding.calls(view, noise=rng.uniform(-BID_NOISE, BID_NOISE))[0]
    return ranked(view)[0]


def ranked(view: ChuxiongView) -> list[ChuxiongAction]:
    """The reasonable actions of the seat to act, best first."""
    match view.phase:
        case "bid":
            return bidding.calls(view, noise=0)
        case "trump":
            return [NameTrump(trump) for trump in bidding.trumps(view)]
        case "kitty":
            blind = springs.should_play_blind(view)
            return [TakeKitty(not blind), TakeKitty(blind)]
        case "bury":
            return [Bury(cards) for cards in bidding.burials(view)]
        case "spring":
            dares = springs.should_play_on(view)
            return [PlayOn(dares), PlayOn(not dares)]
    odds = Odds(view, view.order)
    plays = playing.answers(view, view.trick, odds) if view.trick else playing.leads(view, odds)
    return [Play(cards) for cards in plays]
