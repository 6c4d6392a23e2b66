"""People who win far less against one opponent than both their records against others foretell.

So neither a weak player nor a strong opponent stands out, and neither does always being the landlord.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Final

from tables.moderation.collusion.evidence import PlayedHand, Sign, surprise

_LEAST_HANDS: Final = 20  # against that opponent, and as many against others
_LEAST_SHORTFALL: Final = 0.2
_LEAST_STRENGTH: Final = 3
_PRIOR_HANDS: Final = 10  # a short record is padded with so many average hands

_Record = Counter[tuple[bool, bool]]  # hands, by whether as the landlord and whether won


def signs(hands: Sequence[PlayedHand]) -> Iterator[Sign]:
    overall: defaultdict[int, _Record] = defaultdict(Counter)
    against: defaultdict[tuple[int, int], _Record] = defaultdict(Counter)
    for hand in hands:
        for player in hand.players:
            overall[player.user][player.is_landlord, player.score > 0] += 1
        for farmer, landlord in hand.opponents():
            against[farmer.user, landlord.user][False, farmer.score > 0] += 1
            against[landlord.user, farmer.user][True, landlord.score > 0] += 1
    everyone: _Record = sum(overall.values(), Counter())

    for (user, opponent), record in against.items():
        sample = record.total()
        if min(sample, overall[user].total() - sample) < _LEAST_HANDS:
            continue
        own, theirs = overall[user] - record, overall[opponent] - against[opponent, user]
        expected = sum(n * _chance(role, own, theirs, everyone) for (role, _won), n in record.items()) / sample
        observed = (record[True, True] + record[False, True]) / sample
        if expected - observed >= _LEAST_SHORTFALL:
            strength = surprise(sample, observed, expected)
            if strength >= _LEAST_STRENGTH:
                yield Sign(user, opponent, sample, observed, expected, strength)


def _chance(role: bool, own: _Record, theirs: _Record, everyone: _Record) -> float:
    """Of winning in this role: one's own odds, divided by how much the opponent's exceed the usual."""
    odds = _odds(own, role, everyone) * _odds(Counter(), not role, everyone) / _odds(theirs, not role, everyone)
    return odds / (1 + odds)


def _odds(record: _Record, role: bool, everyone: _Record) -> float:
    usual = (everyone[role, True] + 1) / (everyone[role, True] + everyone[role, False] + 2)
    return (record[role, True] + _PRIOR_HANDS * usual) / (record[role, False] + _PRIOR_HANDS * (1 - usual))
