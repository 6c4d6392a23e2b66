"""How soon play resumes after each fault: `python -m tests.benchmarks.recovery [RUNS]`.

A time runs from the service's return until each of nine people, at four tables with bots and a tournament among them,
has seen a new turn and had a move acknowledged, and idle sockets have caught up with any push that was lost.
That takes a whole round of play, which is what "no fault" shows.
A fault that nothing returns from is timed from the fault itself. Exits 1 if any time is over 5 s.
"""

import os
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import psutil

from tests.support.servers import eventually
from tests.system.faults.play import Play
from tests.system.faults.sites import Embedded, Production

LIMIT_SECONDS = 5
OUTAGE_SECONDS = 8  # long enough for clients to back off
THINKING_SECONDS = 0.1


def outage(stop, start):
    stop()
    time.sleep(OUTAGE_SECONDS)
    start()


def embedded_faults(play):
    site = play.site
    return {
        "no fault": lambda: None,
        "server killed": lambda: outage(site.kill, site.start),
        "bot killed": lambda: eventually(site.thinker).kill(),
        "bot hung": lambda: eventually(site.thinker).suspend(),
    }


def production_faults(play):
    site = play.site
    return {
        "no fault": lambda: None,
        "one web process killed": site.webs[0].kill,
        "all web processes killed": lambda: outage(lambda: [web.kill() for web in site.webs], site.webs[0].start),
        "worker killed": lambda: outage(site.worker.kill, site.worker.start),
        "beat killed": lambda: outage(site.beat.kill, site.beat.start),
        "Redis restarted": lambda: outage(site.redis.stop, lambda: start_redis_after_a_lost_push(play)),
        "PostgreSQL restarted": lambda: outage(site.postgres.stop, site.postgres.start),
    }


def start_redis_after_a_lost_push(play):
    play.site.sql("UPDATE tables_table SET version = version + 1 WHERE id = ?", play.waiting_table)
    play.site.redis.start()


def await_sockets(play):
    [(version,)] = play.site.sql("SELECT version FROM tables_table WHERE id = ?", play.waiting_table)
    for watcher in play.watchers:
        watcher.await_version(play.waiting_table, version)


def seconds_to_resume(play, fault):
    play.await_a_move_from_everyone()
    fault()
    returned = time.monotonic()
    play.await_a_move_from_everyone()
    await_sockets(play)
    seconds = time.monotonic() - returned
    play.site.mend()
    return seconds


def measure(kind, faults_of, runs):
    """Prints a line for each fault, and returns the worst time."""
    worst = 0
    with (
        tempfile.TemporaryDirectory() as folder,
        kind(Path(folder)) as site,
        Play(site, hands=30, thinking=THINKING_SECONDS) as play,
    ):
        play.go()
        for name, fault in faults_of(play).items():
            times = [seconds_to_resume(play, fault) for _ in range(runs)]
            print(f"{kind.__name__:<12}{name:<28}{median(times):>8.1f}{max(times):>8.1f}", flush=True)
            worst = max(worst, *times)
    return worst


def main(runs=3):
    print(f"{f'Seconds, over {runs} runs':<40}{'median':>8}{'worst':>8}")
    worst = max(measure(Embedded, embedded_faults, runs), measure(Production, production_faults, runs))
    print(f"{os.cpu_count()} cores, load average {psutil.getloadavg()[1]:.1f}")
    return int(worst > LIMIT_SECONDS)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
