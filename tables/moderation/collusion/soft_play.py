"""People who win far less against one opponent than both their records against others foretell.

So neither a weak player nor a strong opponent stands out, nor do friends who have no record but with each other.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Final

from tables.moderation.collusion.evidence import PlayedHand, Sign, surprise

_LEAST_HANDS: Final = 20  # against that opponent; and for a role to count, as many in it against others
_LEAST_SHORTFALL: Final = 0.2
_LEAST_STRENGTH: Final = 3
_PRIOR_HANDS: Final = 10  # every record is padded with so many average hands

_Record = Counter[tuple[bool, bool]]  # hands, by whether as the landlord and whether won


def signs(hands: Sequence[PlayedHand]) -> Iterator[Sign]:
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
        if expected - observed < _LEAST_SHORTFALL or strength < _LEAST_STRENGTH:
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
