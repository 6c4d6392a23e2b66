"""Three statistical signs of collusion between two players. The functions are pure: they read only the given hands."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Final, NamedTuple

from accounts.common.pacing import paced

# Players who finish together also queue together, so all their meetings in one period count as one.
_PERIOD_SECONDS: Final = 30 * 60
_MIN_MEETINGS: Final = 5
_MIN_MEETING_STRENGTH: Final = 5

_Period = tuple[str, int]  # a mode, and the period's number

_MIN_FLOW_SHARE: Final = 0.85  # a difference in skill alone does not explain a share this high
_MIN_FLOW_STRENGTH: Final = 3

_MIN_HANDS: Final = 20  # against that opponent; a role counts only with this many hands against others
_MIN_SHORTFALL: Final = 0.2
_MIN_SOFT_PLAY_STRENGTH: Final = 3
_PRIOR_HANDS: Final = 10  # smoothing: this many average hands are added to every record

_Record = Counter[tuple[bool, bool]]  # counts hands by (was the landlord, won)


class Player(NamedTuple):
    user: int
    is_landlord: bool
    score: int


class PlayedHand(NamedTuple):
    table: str
    mode: str  # the game and its variant
    matched_at: float | None  # a timestamp if quick match chose the players, else None
    players: tuple[Player, ...]  # without bots

    def opponents(self) -> Iterator[tuple[Player, Player]]:
        """Yields a (farmer, landlord) pair for each farmer."""
        for landlord in self.players:
            if landlord.is_landlord:
                yield from ((farmer, landlord) for farmer in self.players if not farmer.is_landlord)


class Sign(NamedTuple):
    """Statistical evidence about two users."""

    first: int  # the user who loses, in a sign that has a loser
    second: int
    sample: int  # the number of periods or hands that it is based on
    observed: float  # a share, from 0 to 1
    expected: float  # the share that honest players would have
    strength: float  # the probability of this by chance is at most 10 ** -strength


def signs_of_meeting(hands: Sequence[PlayedHand]) -> Iterator[Sign]:
    """Finds pairs whom quick match seats together more often than chance would.

    Rooms, clubs and tournaments are ignored, because friends choose each other there. Playing at the same hours is no
    sign either: the chance is computed from the tables that were playing at that time.
    """
    tables: defaultdict[_Period, set[str]] = defaultdict(set)
    visits: defaultdict[int, Counter[_Period]] = defaultdict(Counter)
    meetings: defaultdict[tuple[int, int], set[_Period]] = defaultdict(set)
    for hand in paced(hands):
        if hand.matched_at is None:
            continue
        period = (hand.mode, int(hand.matched_at // _PERIOD_SECONDS))
        if hand.table not in tables[period]:
            tables[period].add(hand.table)
            users = sorted(player.user for player in hand.players)
            for user in users:
                visits[user][period] += 1
            for pair in combinations(users, 2):
                meetings[pair].add(period)

    for (one, other), met in paced(meetings.items()):
        if len(met) >= _MIN_MEETINGS:
            shared = visits[one].keys() & visits[other].keys()
            chances = [
                _chance_of_meeting(len(tables[period]), visits[one][period], visits[other][period]) for period in shared
            ]
            observed, expected = len(met) / len(shared), sum(chances) / len(shared)
            if (
                observed > expected
                and (strength := _strength(len(shared), observed, expected)) >= _MIN_MEETING_STRENGTH
            ):
                yield Sign(one, other, len(shared), observed, expected, strength)


def signs_of_flow(hands: Sequence[PlayedHand]) -> Iterator[Sign]:
    """Finds pairs between whom the points go almost all one way."""
    paid: defaultdict[tuple[int, int], list[int]] = defaultdict(list)  # by payer and payee
    for hand in paced(hands):
        for farmer, landlord in hand.opponents():
            if farmer.score:  # a farmer pays, or is paid by, only the landlord
                payer, payee = (farmer, landlord) if farmer.score < 0 else (landlord, farmer)
                paid[payer.user, payee.user].append(abs(farmer.score))

    for (loser, winner), given in paced(paid.items()):
        returned = paid.get((winner, loser), [])
        amounts = given + returned
        share = sum(given) / sum(amounts)
        if share >= _MIN_FLOW_SHARE:
            # Hoeffding's bound, assuming each amount could equally go either way. One huge hand counts for little.
            strength = (sum(given) - sum(returned)) ** 2 / (2 * sum(amount**2 for amount in amounts) * math.log(10))
            if strength >= _MIN_FLOW_STRENGTH:
                yield Sign(loser, winner, len(amounts), share, 0.5, strength)


def signs_of_soft_play(hands: Sequence[PlayedHand]) -> Iterator[Sign]:
    """Finds users who win much less against one opponent than both their records against others predict.

    So a weak player or a strong opponent is not flagged, nor are friends who play only with each other. Hands lost on
    purpose distort both records and could make other pairs look suspicious, so the hands of each flagged pair are
    removed before the next pair is checked.
    """
    records = _Records(hands)
    suspected = filter(None, (records.sign(*pair) for pair in paced(records.against)))
    for suspicion in sorted(suspected, key=lambda sign: -sign.strength):
        if sign := records.sign(suspicion.first, suspicion.second):
            records.leave_out(sign.first, sign.second)
            yield sign


class _Records:
    """Wins and losses by role: for each user, for each pair of opponents, and for everyone."""

    def __init__(self, hands: Sequence[PlayedHand]) -> None:
        self.overall: defaultdict[int, _Record] = defaultdict(Counter)
        self.against: defaultdict[tuple[int, int], _Record] = defaultdict(Counter)
        self.everyone: _Record = Counter()
        for hand in paced(hands):
            for player in hand.players:
                self.overall[player.user][player.is_landlord, player.score > 0] += 1
                self.everyone[player.is_landlord, player.score > 0] += 1
            for farmer, landlord in hand.opponents():
                self.against[farmer.user, landlord.user][False, farmer.score > 0] += 1
                self.against[landlord.user, farmer.user][True, landlord.score > 0] += 1

    def sign(self, user: int, opponent: int) -> Sign | None:
        record = self.against[user, opponent]
        if record.total() < _MIN_HANDS:
            return None
        own, theirs = self.overall[user] - record, self.overall[opponent] - self.against[opponent, user]
        roles = [role for role in (True, False) if min(_hands(own, role), _hands(theirs, not role)) >= _MIN_HANDS]
        sample = sum(_hands(record, role) for role in roles)
        if sample < _MIN_HANDS:
            return None
        observed = sum(record[role, True] for role in roles) / sample
        expected = sum(_hands(record, role) * self._chance(role, own, theirs) for role in roles) / sample
        strength = _strength(sample, observed, expected)
        if expected - observed < _MIN_SHORTFALL or strength < _MIN_SOFT_PLAY_STRENGTH:
            return None
        return Sign(user, opponent, sample, observed, expected, strength)

    def leave_out(self, one: int, other: int) -> None:
        self.overall[one] -= self.against[one, other]
        self.overall[other] -= self.against[other, one]

    def _chance(self, role: bool, own: _Record, theirs: _Record) -> float:
        """Returns the probability of winning in this role: own odds, scaled by the opponent's strength."""
        odds = self._odds(own, role) * self._odds(Counter(), not role) / self._odds(theirs, not role)
        return odds / (1 + odds)

    def _odds(self, record: _Record, role: bool) -> float:
        usual = (self.everyone[role, True] + 1) / (_hands(self.everyone, role) + 2)
        return (record[role, True] + _PRIOR_HANDS * usual) / (record[role, False] + _PRIOR_HANDS * (1 - usual))


def _chance_of_meeting(tables: int, ones: int, others: int) -> float:
    """Returns the probability that two users share a table, if they sit at `ones` and `others` random tables."""
    return 1 - math.comb(tables - ones, others) / math.comb(tables, others)


def _hands(record: _Record, role: bool) -> int:
    return record[role, True] + record[role, False]


def _strength(sample: int, observed: float, expected: float) -> float:
    """Returns a `Sign.strength`, by Chernoff's bound. `expected` is the mean probability of one success."""
    shares = ((observed, expected), (1 - observed, 1 - expected))
    return sample * sum(seen * math.log10(seen / due) for seen, due in shares if seen > 0)
