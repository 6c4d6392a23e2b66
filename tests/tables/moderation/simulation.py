"""Simulates a month of play, to count whom the signs of collusion flag.

No cards are dealt: who wins a hand is drawn from the players' skills, and its size from the usual doublings.
`python -m tests.tables.moderation.simulation` prints the table in docs/moderation.md.
"""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import count
from random import Random

from tables.moderation import collusion
from tables.moderation.collusion import PlayedHand, Player

SIGNALS = {
    "Together": collusion.signs_of_meeting,
    "Flow": collusion.signs_of_flow,
    "Soft play": collusion.signs_of_soft_play,
}
SEEDS = range(5)
DAYS, SPELLS_A_DAY, TABLES_A_SPELL, HANDS_A_TABLE, HANDS_A_ROOM = 30, 8, 3, 3, 9
SKILL_SPREAD = 0.4  # in log-odds of winning


@dataclass(frozen=True)
class Kind:
    name: str
    groups: int
    size: int
    quick_match: bool = True
    room: bool = False  # they also meet in a room of their own
    sync: float = 0  # the share of quick-match tables that they contrive to share
    throws: float = 0  # the share of hands against the second that the first loses on purpose
    skills: tuple[float, ...] = ()


STRANGERS = Kind("Honest strangers", 200, 1)
FRIENDS = Kind("Honest friends who only ever play each other", 15, 3, quick_match=False, room=True)
UNEVEN = Kind("Honest friends: a beginner and two experts", 5, 3, room=True, skills=(-0.8, 0.8, 0.8))
COUPLES = Kind("Honest couples who queue together (60% of tables)", 3, 2, sync=0.6)
BLATANT = Kind("Colluders: share 60% of tables, throw 80% of hands", 5, 2, sync=0.6, throws=0.8)
CAREFUL = Kind("Colluders: share 15% of tables, throw 30% of hands", 5, 2, sync=0.15, throws=0.3)
FEEDERS = Kind("Colluders in a room: throw 80% of hands", 5, 2, room=True, throws=0.8)
KINDS = (STRANGERS, FRIENDS, UNEVEN, COUPLES, BLATANT, CAREFUL, FEEDERS)


@dataclass
class Site:
    random: Random
    groups: list = field(default_factory=list)  # (kind, users, the spell in which they usually begin)
    skills: list = field(default_factory=list)
    throws: dict = field(default_factory=dict)
    hands: list = field(default_factory=list)
    tables: count = field(default_factory=count)

    def add(self, kind):
        users = list(range(len(self.skills), len(self.skills) + kind.size))
        self.skills += kind.skills or [self.random.gauss(0, SKILL_SPREAD) for _ in users]
        self.groups.append((kind, users, self.random.randrange(SPELLS_A_DAY - 1)))
        if kind.throws:
            self.throws[users[0], users[1]] = kind.throws

    def play_a_day(self, day):
        """Each group comes on half the days, for its usual hour. Friends and colluders keep the same hours."""
        present = defaultdict(list)
        for kind, users, spell in self.groups:
            if kind.room and self.random.random() < 0.4:
                self.play([*users, None][:3], HANDS_A_ROOM, None)  # a bot makes up the three
            if kind.quick_match and self.random.random() < 0.5:
                present[spell].append((kind, users))
                present[spell + 1].append((kind, users))
        for spell, groups in sorted(present.items()):
            for _ in range(TABLES_A_SPELL):
                self.match(groups, (48 * day + spell) * 1800)

    def match(self, groups, time):
        pairs = [users for kind, users in groups if self.random.random() < kind.sync]
        queue = [user for _kind, users in groups if users not in pairs for user in users]
        self.random.shuffle(queue)
        for pair in pairs:
            self.play([*pair, queue.pop() if queue else None], HANDS_A_TABLE, time)
        for start in range(0, len(queue) - 2, 3):
            self.play(queue[start : start + 3], HANDS_A_TABLE, time)

    def play(self, users, hands, matched_at):
        table = str(next(self.tables))
        for _ in range(hands):
            landlord, *farmers = self.random.sample(users, 3)
            stake = self.random.randint(1, 3) * 2 ** self.random.choices(range(4), (50, 30, 15, 5))[0]
            stake *= 1 if self.landlord_wins(landlord, farmers) else -1
            players = [Player(landlord, True, 2 * stake), *(Player(farmer, False, -stake) for farmer in farmers)]
            people = tuple(player for player in players if player.user is not None)
            self.hands.append(PlayedHand(table, "classic", matched_at, people))

    def landlord_wins(self, landlord, farmers):
        for farmer in farmers:
            if self.random.random() < self.throws.get((farmer, landlord), 0):
                return True
            if self.random.random() < self.throws.get((landlord, farmer), 0):
                return False
        own, *others = (0 if user is None else self.skills[user] for user in (landlord, *farmers))
        return self.random.random() < 1 / (1 + math.exp(sum(others) / 2 - own))


def month(seed):
    site = Site(Random(seed))
    for kind in KINDS:
        for _ in range(kind.groups):
            site.add(kind)
    for day in range(DAYS):
        site.play_a_day(day)
    return site


def flagged(seeds):
    """By kind: how many people there are, how many each signal names, and how many any does."""
    tally = {kind: Counter() for kind in KINDS}
    for site in map(month, seeds):
        named = {name: {user for sign in signs(site.hands) for user in sign[:2]} for name, signs in SIGNALS.items()}
        named["Any"] = set().union(*named.values())
        for kind, users, _spell in site.groups:
            tally[kind].update({"People": len(users), **{name: len(who & {*users}) for name, who in named.items()}})
    return tally


def table():
    columns = ["People", *SIGNALS, "Any"]
    rows = [["Who", *columns], ["---"] * (1 + len(columns))]
    rows += [[kind.name, *(str(counts[name]) for name in columns)] for kind, counts in flagged(SEEDS).items()]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


if __name__ == "__main__":
    print(table())  # noqa: T201
