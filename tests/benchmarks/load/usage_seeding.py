"""Filling a month of usage in bulk: newcomers, dailies, puzzles, waits and API clients."""

from datetime import timedelta
from itertools import product
from random import Random

from django.db import transaction
from django.utils import timezone

from config.ops.metrics.days import last_days
from config.usage.models import ApiDay, FirstWeek
from tables.games import MODES
from tables.matching.models import WAIT_BANDS, WaitTally
from tables.models import Table
from tables.puzzles.models import Attempt
from tests.benchmarks.load.seeding import GAME, TERMS, _new_users
from tournaments.daily.models import Day, Try

PUZZLES_EACH = 5
CLIENTS = ["(site)", "servicewechat.com", "斗地主", "python-httpx", "okhttp", *(f"bot{n}" for n in range(45))]
_SEARCHES = {
    "people": (9, 14, 9, 6, 3, 1, 1, 0, 0),
    "bots": (0, 0, 1, 2, 3, 1, 1, 0, 0),
    "left": (1, 1, 0, 1, 1, 1, 0, 0, 0),
}


@transaction.atomic
def store_month(people_a_day):
    """Each day about that many people are new, and each of them plays the daily and some puzzles."""
    chance, days = Random(0), last_days()
    for day, span in days.items():
        users, age = _new_users(round(people_a_day * chance.uniform(0.6, 1.4))), (max(days) - day).days
        returns = (sum(1 << n for n in range(min(age, 7) + 1) if chance.random() < (1 + 2 * n) ** -0.7) for _ in users)
        FirstWeek.objects.bulk_create(FirstWeek(user=user, first_day=day, days=next(returns)) for user in users)
        par, *tables = Table.objects.bulk_create(Table(**TERMS, status="finished") for _ in range(len(users) + 1))
        daily = Day.objects.create(date=day, game=GAME.name, par_table=par, closed=True)
        Try.objects.bulk_create(Try(day=daily, user=user, table=tables.pop(), score=0) for user in users)
        Attempt.objects.bulk_create(
            Attempt(user=user, puzzle=number, puzzle_rating=1500, outcome="solved", ended_at=span.start)
            for user, number in product(users, range(PUZZLES_EACH))
        )
        requests = {name: 1 + 900 * len(users) // rank**3 for rank, name in enumerate(CLIENTS, 1)}
        errors = {name: round(count * chance.random() ** 4 / 5) for name, count in requests.items()}
        ApiDay.objects.create(day=day, requests=requests, errors=errors)
    _store_waits(chance)


def _store_waits(chance):
    now = timezone.now().replace(minute=0, second=0, microsecond=0)
    WaitTally.objects.bulk_create(
        WaitTally(
            hour=now - timedelta(hours=ago),
            game=game,
            variant=variant,
            outcome=outcome,
            band=band,
            searches=searches,
            seconds=searches * (1 + 1.4 * band),
        )
        for ago, (rank, (game, variant)), outcome in product(range(30 * 24), enumerate(MODES, 1), _SEARCHES)
        for band, usual in zip(WAIT_BANDS, _SEARCHES[outcome], strict=True)
        if (searches := round(chance.uniform(0, 2 * usual) / (rank if outcome == "people" else 1)))
    )
