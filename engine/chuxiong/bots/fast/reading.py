"""Converting the engine's views and actions to their compiled forms, and back."""

from typing import Final, NamedTuple, get_args

import numpy as np

from engine.cards import Card, without
from engine.chuxiong.actions import SPRING, Bid, Bury, ChuxiongAction, NameTrump, Pass, Play, PlayOn, TakeKitty
from engine.chuxiong.auction import BID_STEP
from engine.chuxiong.bots.fast.cards import packed, unpacked
from engine.chuxiong.bots.fast.compiling import Ints, Records, blank, layout
from engine.chuxiong.bots.fast.history import replay
from engine.chuxiong.bots.fast.position import ASIDE, NOBODY, PASS, PLAYING, SPRING_BID, Position
from engine.chuxiong.bots.fast.worlds import PLAYED, World
from engine.chuxiong.bots.odds import Evidence
from engine.chuxiong.rules import PACK, ChuxiongRules
from engine.chuxiong.state import Phase
from engine.chuxiong.units import TRUMP_CHOICES
from engine.chuxiong.view import ChuxiongView

PHASES: Final = get_args(Phase)
_ANY_BID: Final = 1000


def move_of(action: ChuxiongAction) -> int:
    match action:
        case Pass():
            return PASS
        case Bid(value):
            return _bid_number(value)
        case NameTrump(trump):
            return TRUMP_CHOICES.index(trump)
        case Bury(cards) | Play(cards):
            return packed(cards)
    return int(action.value)


def action_of(move: int, view: ChuxiongView) -> ChuxiongAction:
    match view.phase:
        case "bid":
            return Pass() if move == PASS else Bid(SPRING if move == SPRING_BID else move)
        case "trump":
            return NameTrump(TRUMP_CHOICES[move])
        case "kitty":
            return TakeKitty(bool(move))
        case "spring":
            return PlayOn(bool(move))
    cards = view.order.arranged(unpacked(move))
    return Bury(cards) if view.phase == "bury" else Play(cards)


def opening(rules: ChuxiongRules, first: int) -> Position:
    """Before the first call, and with no cards dealt."""
    position, payouts = blank(Position), rules.payouts
    position.players, position.hand_size, position.lowest_bid = rules.players, rules.hand_size, rules.lowest_bid
    position.for_bid_spring, position.for_blind, position.for_spring = payouts.bid_spring, payouts.blind, payouts.spring
    position.for_made, position.for_down = payouts.made, payouts.down
    position.for_far_down, position.for_shut_out = payouts.far_down, payouts.shut_out
    position.first, position.actor, position.landlord, position.unbeaten = first, first, NOBODY, True
    return position


class History(NamedTuple):
    """The position as the seat to act knows it, and the other seats' plays. Piles that it cannot see are empty."""

    now: Position
    past: Records
    plays: Ints  # the one made in each of `past`


def history_of(view: ChuxiongView) -> History:
    moves = [PASS if call.value == "pass" else _bid_number(call.value) for call in view.calls]
    moves += [TRUMP_CHOICES.index(view.trump)] if view.trump else []
    fines = {}
    for trick in (*view.tricks, view.trick) if view.trick else view.tricks:
        if failed := trick.failed_throw:
            fines[len(moves)] = -failed.fine if trick.leader == view.landlord else failed.fine
        moves += [packed(played.cards) for played in trick.plays]
    positions = np.array([opening(view.rules, view.first)], layout(Position)).repeat(len(moves) + 1)
    positions["blind"] = view.kitty_left
    made = np.array(moves, np.int64)
    replay(positions, made, np.array([fines.get(index, 0) for index in range(len(moves))], np.int64))

    now: Position = positions[-1]
    now.phase, now.spring = PHASES.index(view.phase), view.spring is not None
    now.piles[now.actor], now.piles[ASIDE] = packed(view.hand), packed(view.buried)
    telling = (positions["actor"][:-1] != now.actor) & (positions["phase"][:-1] == PLAYING)
    telling[list(fines)] = False  # what a failed throw led was not chosen
    return History(now, positions[:-1][telling], made[telling])


def world_of(view: ChuxiongView, seed: int) -> World:
    """A world for the seat to act. The unseen cards are in arbitrary places until `reshuffle` is called."""
    world, evidence, me = blank(World), Evidence(view), view.turn[0]
    world.random = seed
    # Whoever took the kitty owns the pile that is set aside.
    burier = view.landlord if view.phase in ("bury", "play", "spring") and not view.kitty_left else None
    aside_owner = ASIDE if burier is None else burier

    slots: list[tuple[Card, int, int]] = [(card, me, me) for card in view.hand]  # with its pile and its owner
    slots += [(card, ASIDE, me) for card in view.buried]
    places = [(ASIDE, aside_owner)] * (0 if burier == me else view.kitty_size)
    for seat, count in enumerate(view.counts):
        slots += [(card, PLAYED, seat) for card in evidence.played[seat]]
        if seat != me:
            slots += [(card, seat, seat) for card in evidence.shown[seat].elements()]
            places += [(seat, seat)] * (count - evidence.shown[seat].total())
            world.barred[seat] = sum((3, 2, 0)[most] * packed([card]) for card, most in evidence.most[seat].items())
    unseen = without(PACK, (card for card, _, _ in slots))
    slots = [(card, *place) for card, place in zip(unseen, places, strict=True)] + slots

    cards = [packed([card]) for card, _, _ in slots]
    owners = [owner for _, _, owner in slots]
    mixed = [slot for slot, owner in enumerate(owners) if owner == burier != me]
    dealt_to = [ASIDE if slot in mixed[: view.kitty_size] else owner for slot, owner in enumerate(owners)]
    world.cards[:], world.owner_of[:], world.dealt_to[:] = cards, owners, dealt_to
    world.pile_of[:] = [pile for _, pile, _ in slots]
    world.unseen, world.mixed_size = len(unseen), len(mixed)
    world.mixed[: len(mixed)] = mixed
    np.add.at(world.piles, world.pile_of, world.cards)
    np.add.at(world.dealt, world.dealt_to, world.cards)
    _note_calls(world, view)
    return world


def _note_calls(world: World, view: ChuxiongView) -> None:
    world.declined[:] = _ANY_BID
    least = view.rules.lowest_bid
    for call in view.calls:
        if call.value != "pass":
            world.bid[call.seat] = _bid_number(call.value)
            least = _bid_number(call.value) + BID_STEP
        elif least < SPRING_BID:
            world.declined[call.seat] = least


def _bid_number(bid: int | str) -> int:
    return bid if isinstance(bid, int) else SPRING_BID
