"""Pairs whom quick match seats together more often than chance would.

Rooms, clubs and tournaments say nothing here, since friends choose each other. Nor does keeping the same hours:
chance is worked out from who else was playing at the time.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from math import comb
from typing import Final

from tables.moderation.collusion.evidence import PlayedHand, Sign, surprise

# Those who finish together queue together, so all meetings within one spell count as one.
_SPELL_SECONDS: Final = 30 * 60
_LEAST_MEETINGS: Final = 5
_LEAST_STRENGTH: Final = 5

_Spell = tuple[str, int]


def signs(hands: Sequence[PlayedHand]) -> Iterator[Sign]:
    tables: defaultdict[_Spell, set[str]] = defaultdict(set)
    visits: defaultdict[int, Counter[_Spell]] = defaultdict(Counter)
    meetings: defaultdict[tuple[int, int], set[_Spell]] = defaultdict(set)
    for hand in hands:
        if hand.matched_at is None:
            continue
        spell = (hand.mode, int(hand.matched_at // _SPELL_SECONDS))
        if hand.table not in tables[spell]:
            tables[spell].add(hand.table)
            users = sorted(player.user for player in hand.players)
            for user in users:
                visits[user][spell] += 1
            for pair in combinations(users, 2):
                meetings[pair].add(spell)

    for (one, other), met in meetings.items():
        if len(met) >= _LEAST_MEETINGS:
            shared = visits[one].keys() & visits[other].keys()
            chances = [_chance(len(tables[spell]), visits[one][spell], visits[other][spell]) for spell in shared]
            observed, expected = len(met) / len(shared), sum(chances) / len(shared)
            if observed > expected and (strength := surprise(len(shared), observed, expected)) >= _LEAST_STRENGTH:
                yield Sign(one, other, len(shared), observed, expected, strength)


def _chance(tables: int, ones: int, others: int) -> float:
    """That two people share a table, if each sits at so many of them, drawn at random."""
    return 1 - comb(tables - ones, others) / comb(tables, others)
