"""Pairs between whom points flow one way."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Final

from tables.moderation.collusion.evidence import PlayedHand, Sign

_LEAST_SHARE: Final = 0.85  # more than being the weaker player explains
_LEAST_STRENGTH: Final = 3


def signs(hands: Sequence[PlayedHand]) -> Iterator[Sign]:
    paid: defaultdict[tuple[int, int], list[int]] = defaultdict(list)  # by payer and payee
    for hand in hands:
        for farmer, landlord in hand.opponents():
            if farmer.score:  # a farmer settles with the landlord alone
                payer, payee = (farmer, landlord) if farmer.score < 0 else (landlord, farmer)
                paid[payer.user, payee.user].append(abs(farmer.score))

    for (loser, winner), given in paid.items():
        returned = paid.get((winner, loser), [])
        amounts = given + returned
        share = sum(given) / sum(amounts)
        if share >= _LEAST_SHARE:
            # Hoeffding's bound, had each amount gone either way on a coin's toss. One huge hand counts for little.
            strength = (sum(given) - sum(returned)) ** 2 / (2 * sum(amount**2 for amount in amounts) * math.log(10))
            if strength >= _LEAST_STRENGTH:
                yield Sign(loser, winner, len(amounts), share, 0.5, strength)
