"""Random deals, as packed hands."""

from typing import Final

import numpy as np

from engine.classic.dealing import KITTY_SIZE, pack_for
from engine.classic.fast.compiling import IntRows, Ints
from engine.classic.fast.plans import plan
from engine.classic.fast.table import new_table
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


def tables_for(hands: IntRows, kitties: Ints, bids: Ints, *, speed: bool) -> IntRows:
    """The first hand of each deal is the landlord's."""
    return np.array(
        [
            new_table((landlord + kitty, *farmers), kitty, bid=bid, speed=speed, rocket_kickers=True)
            for (landlord, *farmers), kitty, bid in zip(hands.tolist(), kitties.tolist(), bids.tolist(), strict=True)
        ]
    )


def practice_tables(random: np.random.Generator, deals: int) -> IntRows:
    """Of both packs. At some the best-looking hand has bid 3; at the others any hand is landlord for 1."""
    short = round(deals * _SPEED_SHARE)
    tables = []
    for speed, wanted in ((True, short), (False, deals - short)):
        hands, kitties = shuffled(random, wanted, speed=speed)
        bids = np.where(random.random(wanted) < _BID_SHARE, 3, 1)
        for index in np.flatnonzero(bids == 3):
            costs = [plan(hand)[0] for hand in hands[index].tolist()] + random.normal(0, _MISJUDGEMENT, SEATS)
            hands[index] = hands[index, costs.argsort()]
        tables.append(tables_for(hands, kitties, bids, speed=speed))
    return np.vstack([some for some in tables if len(some)])
