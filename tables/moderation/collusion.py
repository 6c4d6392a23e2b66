"""Three statistical signs of collusion between two players. Pure: they read only the hands that they are given."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from math import comb
from typing import Final, NamedTuple

# Those who finish together queue together, so all meetings within one spell count as one.
_SPELL_SECONDS: Final = 30 * 60
_LEAST_MEETINGS: Final = 5
_LEAST_MEETING_STRENGTH: Final = 5

_Spell = tuple[str, int]

_LEAST_SHARE: Final = 0.85  # more than being the weaker player explains
_LEAST_FLOW_STRENGTH: Final = 3

_LEAST_HANDS: Final = 20  # against that opponent; and for a role to count, as many in it against others
_LEAST_SHORTFALL: Final = 0.2
_LEAST_SOFT_PLAY_STRENGTH: Final = 3
_PRIOR_HANDS: Final = 10  # every record is padded with so many average hands

_Record = Counter[tuple[bool, bool]]  # hands, by whether as the landlord and whether won


# WAS: What the signals read, and what they answer.


class Player(NamedTuple):
    user: int
    is_landlord: bool
    score: int


class PlayedHand(NamedTuple):
    table: str
    mode: str  # the game and its variant
    matched_at: float | None  # in seconds, where quick match chose the company
    players: tuple[Player, ...]  # people only

    def opponents(self) -> Iterator[tuple[Player, Player]]:
        """Each farmer, with the landlord."""
        for landlord in self.players:
            if landlord.is_landlord:
                yield from ((farmer, landlord) for farmer in self.players if not farmer.is_landlord)


class Sign(NamedTuple):
    first: int  # who loses, if one does
    second: int
    sample: int  # how many occasions or hands it rests on
    observed: float  # a share, from 0 to 1
    expected: float  # that share, for honest players
    strength: float  # chance gives as much at most once in 10 ** strength


def surprise(sample: int, observed: float, expected: float) -> float:
    """Chernoff's bound on seeing this share of successes, as a `strength`. `expected` is their mean chance."""
    shares = ((observed, expected), (1 - observed, 1 - expected))
    return sample * sum(seen * math.log10(seen / due) for seen, due in shares if seen > 0)


# WAS: Pairs whom quick match seats together more often than chance would.
# WAS: Rooms, clubs and tournaments say nothing here, since friends choose each other. Nor does keeping the same hours:
# WAS: chance is worked out from who else was playing at the time.


def signs_of_meeting(hands: Sequence[PlayedHand]) -> Iterator[Sign]:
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
            if (
                observed > expected
                and (strength := surprise(len(shared), observed, expected)) >= _LEAST_MEETING_STRENGTH
            ):
                yield Sign(one, other, len(shared), observed, expected, strength)


def _chance(tables: int, ones: int, others: int) -> float:
    """That two people share a table, if each sits at so many of them, drawn at random."""
    return 1 - comb(tables - ones, others) / comb(tables, others)


# WAS: Pairs between whom points flow one way.


def signs_of_flow(hands: Sequence[PlayedHand]) -> Iterator[Sign]:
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
            if strength >= _LEAST_FLOW_STRENGTH:
                yield Sign(loser, winner, len(amounts), share, 0.5, strength)


# WAS: People who win far less against one opponent than both their records against others foretell.
# WAS: So neither a weak player nor a strong opponent stands out, nor do friends who have no record but with each other.


def signs_of_soft_play(hands: Sequence[PlayedHand]) -> Iterator[Sign]:
    """Thrown hands distort both records, which could cast doubt on others. So each sign, once given, is left out."""
    records = _Records(hands)
    suspected = filter(None, (records.sign(*pair) for pair in records.against))
    for suspicion in sorted(suspected, key=lambda sign: -sign.strength):
        if sign := records.sign(suspicion.first, suspicion.second):
            records.leave_out(sign.first, sign.second)
            yield sign


class _Records:
    def __init__(self, hands: Sequence[PlayedHand]) -> None:
        self.overall: defaultdict[int, _Record] = defaultdict(Counter)
        self.against: defaultdict[tuple[int, int], _Record] = defaultdict(Counter)
        self.everyone: _Record = Counter()
        for hand in hands:
            for player in hand.players:
                self.overall[player.user][player.is_landlord, player.score > 0] += 1
                self.everyone[player.is_landlord, player.score > 0] += 1
            for farmer, landlord in hand.opponents():
                self.against[farmer.user, landlord.user][False, farmer.score > 0] += 1
                self.against[landlord.user, farmer.user][True, landlord.score > 0] += 1

    def sign(self, user: int, opponent: int) -> Sign | None:
        record = self.against[user, opponent]
        if record.total() < _LEAST_HANDS:
            return None
        own, theirs = self.overall[user] - record, self.overall[opponent] - self.against[opponent, user]
        roles = [role for role in (True, False) if min(_hands(own, role), _hands(theirs, not role)) >= _LEAST_HANDS]
        sample = sum(_hands(record, role) for role in roles)
        if sample < _LEAST_HANDS:
            return None
        observed = sum(record[role, True] for role in roles) / sample
        expected = sum(_hands(record, role) * self._chance(role, own, theirs) for role in roles) / sample
        strength = surprise(sample, observed, expected)
        if expected - observed < _LEAST_SHORTFALL or strength < _LEAST_SOFT_PLAY_STRENGTH:
            return None
        return Sign(user, opponent, sample, observed, expected, strength)

    def leave_out(self, one: int, other: int) -> None:
        self.overall[one] -= self.against[one, other]
        self.overall[other] -= self.against[other, one]

    def _chance(self, role: bool, own: _Record, theirs: _Record) -> float:
        """Of winning in this role: one's own odds, divided by how far the opponent's exceed the usual."""
        odds = self._odds(own, role) * self._odds(Counter(), not role) / self._odds(theirs, not role)
        return odds / (1 + odds)

    def _odds(self, record: _Record, role: bool) -> float:
        usual = (self.everyone[role, True] + 1) / (_hands(self.everyone, role) + 2)
        return (record[role, True] + _PRIOR_HANDS * usual) / (record[role, False] + _PRIOR_HANDS * (1 - usual))


def _hands(record: _Record, role: bool) -> int:
    return record[role, True] + record[role, False]
