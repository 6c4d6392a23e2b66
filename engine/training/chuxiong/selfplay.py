"""The policy plays hands against itself, sampling its moves, and every decision is logged."""

from math import exp
from typing import Annotated, Final, Literal

import numpy as np

from engine.chuxiong.auction import BID_STEP, HIGHEST_BID
from engine.chuxiong.bots.fast.cards import packed
from engine.chuxiong.bots.fast.compiling import Floats, Records, blank, entry, kernel, layout
from engine.chuxiong.bots.fast.network import MOVE_FEATURES, POSITION_FEATURES
from engine.chuxiong.bots.fast.policy import NETWORKS, RatedMoves, think
from engine.chuxiong.bots.fast.position import ASIDE, BIDDING, OVER, PASS, SPRING_BID, Position
from engine.chuxiong.bots.fast.reading import opening
from engine.chuxiong.bots.fast.referee import apply, payout
from engine.chuxiong.bots.fast.strength import best_trump
from engine.chuxiong.rules import PACK, ChuxiongRules, Payouts

Size = Literal[3, 4, 5]

FEATURES: Final = POSITION_FEATURES + MOVE_FEATURES
DEALS: Final = 64
AUCTIONS: Final = 2  # for each deal
PLAYINGS: Final = 4  # for each auction
HANDS: Final = DEALS * AUCTIONS * PLAYINGS

_MOST_ROWS: Final = HANDS * 200
_MOST_TURNS: Final = 80
_HOPELESS: Final = 7.0  # a move that is rated this far below the best is neither tried nor logged
_PLAIN_SHARES: Final = (0, 0, 0, 0, 0.5, 0.5, 1)
"""A deal draws one of these shares of its seats to bid as the normal bot does, so that the policy suits any table."""
_DARING_DEALS: Final = 0.15
_SPRING_STRENGTH: Final = 50  # in a daring deal, a hand with this many points above the lowest bid bids spring
# A spring pays less than at a table, or those few hands would dominate the gradient.
_PAYOUTS: Final = Payouts(bid_spring=3)
_PACK: Final = np.array([packed([card]) for card in PACK])


class Log:
    """One network's decisions, with a row for each move that it weighed."""

    length: int
    rows: Annotated[Floats, _MOST_ROWS, FEATURES]
    chances: Annotated[Floats, _MOST_ROWS]
    surprises: Annotated[Floats, _MOST_ROWS]  # minus the log of the chance, less its mean over the decision
    chosen: Annotated[Floats, _MOST_ROWS]
    hands: Annotated[Floats, _MOST_ROWS]
    seats: Annotated[Floats, _MOST_ROWS]


class Hand:
    """The luck of one hand, and what it paid."""

    number: int
    plain: int  # the seats that bid as the normal bot does
    daring: bool
    turn: int
    dice: Annotated[Floats, _MOST_TURNS]
    payout: int


class SelfPlay:
    """Each deal is auctioned and played several times, so that a result can be judged against the others."""

    def __init__(self, random: np.random.Generator, sizes: tuple[Size, ...]) -> None:
        self.random = random
        tables = [ChuxiongRules(players=players, payouts=_PAYOUTS) for players in sizes]
        self._openings = np.array([opening(rules, 0) for rules in tables], layout(Position))
        self._logs = np.zeros(NETWORKS, layout(Log))
        self.logs: list[Log] = [self._logs[network] for network in range(NETWORKS)]

    def play(self, networks: Records) -> tuple[Records, Floats]:
        """Fill `logs`. Return each hand's last position, and what it paid the landlord."""
        random, repeats = self.random, AUCTIONS * PLAYINGS
        positions, hands = self._dealt().repeat(repeats), np.zeros(HANDS, layout(Hand))
        plain = random.random((DEALS, ASIDE)) < random.choice(_PLAIN_SHARES, (DEALS, 1))
        hands["plain"] = (plain @ (1 << np.arange(ASIDE))).repeat(repeats)
        hands["daring"] = (random.random(DEALS) < _DARING_DEALS).repeat(repeats)
        hands["number"], hands["dice"] = np.arange(HANDS), random.random((HANDS, _MOST_TURNS), np.float32)
        self._logs["length"] = 0
        _play(positions, hands, networks, self._logs, blank(RatedMoves))
        return positions, hands["payout"].astype(np.float32)

    def _dealt(self) -> Records:
        positions = self.random.choice(self._openings, DEALS)
        piles = np.arange(len(PACK)) // positions["hand_size"][:, None]
        piles[piles >= positions["players"][:, None]] = ASIDE
        np.add.at(positions["piles"], (np.arange(DEALS)[:, None], self.random.permuted(piles, axis=1)), _PACK)
        return positions


@entry
def _play(positions: Records, hands: Records, networks: Records, logs: Records, rated: RatedMoves) -> None:
    """The first playing of each group holds the auction for all of them."""
    for number in range(HANDS):
        position: Position = positions[number]
        hand: Hand = hands[number]
        while position.phase != OVER:
            bidding = position.phase == BIDDING
            move = _scripted_call(position, hand) if bidding else -1
            if move < 0:
                move = think(position, networks, rated)
                if rated.length > 1:
                    move = _drawn(rated, hand, position.actor, logs[rated.network])
            for playing in range(PLAYINGS if bidding else 1):
                apply(positions[number + playing], move)
        hand.payout = payout(position)


@kernel
def _scripted_call(position: Position, hand: Hand) -> int:
    """-1 if the policy is to choose."""
    _, good_for = best_trump(position.piles[position.actor], position.players)
    if hand.daring and good_for >= position.lowest_bid + _SPRING_STRENGTH:
        return SPRING_BID
    if not hand.plain >> position.actor & 1:
        return -1
    least = max(position.lowest_bid, position.bid + BID_STEP)
    return least if least <= min(good_for, HIGHEST_BID) else PASS


@kernel
def _drawn(rated: RatedMoves, hand: Hand, seat: int, log: Log) -> int:
    top = max(rated.ratings[: rated.length])
    hopeful, total, mean = 0, 0.0, 0.0
    for index in range(rated.length):
        if rated.ratings[index] > top - _HOPELESS:
            weight = exp(rated.ratings[index] - top)
            log.chances[log.length + hopeful] = weight
            hopeful, total, mean = hopeful + 1, total + weight, mean + weight * rated.ratings[index]
    move, die, row = -1, hand.dice[hand.turn], log.length
    for index in range(rated.length):
        if rated.ratings[index] <= top - _HOPELESS:
            continue
        for feature in range(POSITION_FEATURES):
            log.rows[row, feature] = rated.position_row[feature]
        for feature in range(MOVE_FEATURES):
            log.rows[row, POSITION_FEATURES + feature] = rated.move_rows[index, feature]
        log.chances[row] /= total
        die -= log.chances[row]
        log.chosen[row] = move < 0 and (die < 0 or row == log.length + hopeful - 1)
        log.surprises[row], log.hands[row], log.seats[row] = mean / total - rated.ratings[index], hand.number, seat
        if log.chosen[row]:
            move = rated.moves[index]
        row += 1
    hand.turn += 1
    if hopeful > 1:  # a lone move teaches nothing
        log.length = row
    return move
