"""What keeping people apart adds to pairing 10,000 players: `python -m tests.benchmarks.teams`.

Each field plays a Swiss with random scores. The time is the CPU time of all its rounds, and the baseline is the same
field with no teams. Exits 1 if people shared a table more often than they had to.
"""

import sys
from random import Random
from time import process_time

from tests.tournaments.formats.swiss import Swiss, repeated_meetings
from tournaments.formats.apart import Apart

PLAYERS = range(1, 10_001)
TABLES = len(PLAYERS) // 3
ROUNDS = 9


def in_teams(count):
    return [PLAYERS[first::count] for first in range(count)]


def measure(teams, marked):
    event, seconds = Swiss(len(PLAYERS), 3, teams=teams, marked=marked), 0.0
    for _ in range(ROUNDS):
        started = process_time()
        pairing = event.pair()
        seconds += process_time() - started
        event.play(pairing)
    apart = Apart(teams, marked)
    return seconds, sum(apart.clashes(*each.tables) for each in event.history), repeated_meetings(event.history)


def main():
    rng = Random(0)
    fields = [  # with the fewest clashes that a round can have
        ("no teams", [], [], 0),
        ("2,000 teams", in_teams(2000), [], 0),
        ("10 teams", in_teams(10), [], 0),
        ("3 teams", in_teams(3), [], 0),
        ("3 teams, 500 marks", in_teams(3), [rng.sample(PLAYERS, 4) for _ in range(500)], 0),
        ("2 teams", in_teams(2), [], TABLES),
    ]
    print(f"{'field':20}{'CPU s':>8}{'ratio':>7}{'clashes':>9}{'fewest':>8}{'repeats':>9}")
    baseline, failed = 0.0, False
    for name, teams, marked, fewest in fields:
        seconds, clashes, repeats = measure(teams, marked)
        baseline = baseline or seconds
        print(f"{name:20}{seconds:8.2f}{seconds / baseline:7.2f}{clashes:9}{fewest * ROUNDS:8}{repeats:9}")
        failed |= clashes > fewest * ROUNDS
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
