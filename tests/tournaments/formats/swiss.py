"""A simulated Swiss tournament with random scores, without a database."""

from collections import Counter
from itertools import combinations
from random import Random

from tournaments.formats.apart import Apart
from tournaments.formats.pairing import History, pair


class Swiss:
    def __init__(self, players, size, *, seed=0, hands=3, bots=False, teams=(), marked=()):
        self.size, self.hands, self.bots, self.rng = size, hands, bots, Random(seed)
        self.teams, self.marked = teams, marked
        self.scores, self.history = dict.fromkeys(range(1, players + 1), 0), []

    def order(self):
        return sorted(self.scores, key=self.scores.get, reverse=True)

    def pair(self):
        history, apart = History(self.history, self.hands), Apart(self.teams, self.marked)
        return pair(self.order(), history, size=self.size, bots=self.bots, apart=apart)

    def play(self, pairing=None):
        self.history.append(pairing or self.pair())
        for lineup in self.history[-1].tables * self.hands:
            landlord, payment = self.rng.choice(lineup), self.rng.choice([-1, 1]) * self.rng.choice([1, 2, 3, 6, 12])
            for player in filter(None, lineup):
                self.scores[player] += payment * (self.size - 1) if player == landlord else -payment
        return self.history[-1]


def repeated_meetings(history):
    tables = (sorted(filter(None, lineup)) for pairing in history for lineup in pairing.tables)
    meetings = Counter(pair for table in tables for pair in combinations(table, 2))
    return meetings.total() - len(meetings)
