"""Random deals, as packed hands."""

from math import ceil
from typing import Final

import numpy as np

from engine.classic.dealing import KITTY_SIZE, pack_for
from engine.classic.fast.compiling import IntRows, Ints
from engine.classic.fast.dealt import cast_off
from engine.classic.fast.plans import plan
from engine.classic.fast.table import BID, HAND, KNOWN, LANDLORD, new_table
from engine.classic.ranks import ranks_of
from engine.classic.rules import SEATS, ClassicRules

_SPEED_SHARE: Final = 0.2
_BID_SHARE: Final = 0.4
_MISJUDGEMENT: Final = 80  # of a hand's cost, by a bidder


def shuffled(random: np.random.Generator, deals: int, *, speed: bool) -> tuple[IntRows, Ints]:
    """The hands by deal and seat, and the kitties."""
    pack = 1 << 4 * np.array(ranks_of(pack_for(ClassicRules(mode="speed" if speed else "full"))), np.int64)
    cards = random.permuted(np.tile(pack, (deals, 1)), axis=1)
    return cards[:, KITTY_SIZE:].reshape(deals, SEATS, len(pack) // SEATS - 1).sum(axis=2), cards[:, :KITTY_SIZE].sum(
        axis=1
    )


def ready_to_bid(random: np.random.Generator, deals: int, rules: ClassicRules) -> tuple[IntRows, Ints]:
    """As `shuffled`, after the swap if the mode has one."""
    hands, kitties = shuffled(random, deals, speed=rules.mode == "speed")
    if rules.mode == "swap":
        gifts = np.vectorize(cast_off)(hands)
        hands = random.permuted(hands - gifts + np.roll(gifts, 1, axis=1), axis=1)
    return hands, kitties


def tables_for(hands: IntRows, kitties: Ints, bids: Ints, *, speed: bool) -> IntRows:
    """The first hand of each deal is the landlord's."""
    first = hands[0].tolist()
    first[LANDLORD] += kitties[0]
    tables = np.tile(new_table(first, 0, bid=0, speed=speed, rocket_kickers=True), (len(hands), 1))
    tables[:, HAND : HAND + SEATS] = hands
    tables[:, HAND + LANDLORD] += kitties
    tables[:, KNOWN + LANDLORD], tables[:, BID] = kitties, bids
    return tables


def practice_tables(random: np.random.Generator, deals: int) -> IntRows:
    """Of both packs. At some the best-looking hand has bid 3; at the others any hand is landlord for 1."""
    short = ceil(deals * _SPEED_SHARE)
    tables = []
    for speed, wanted in ((True, short), (False, deals - short)):
        hands, kitties = shuffled(random, wanted, speed=speed)
        bids = np.where(random.random(wanted) < _BID_SHARE, 3, 1)
        for index in np.flatnonzero(bids == 3):
            costs = [plan(hand)[0] for hand in hands[index].tolist()] + random.normal(0, _MISJUDGEMENT, SEATS)
            hands[index] = hands[index, costs.argsort()]
        tables.append(tables_for(hands, kitties, bids, speed=speed))
    return np.vstack(tables)
