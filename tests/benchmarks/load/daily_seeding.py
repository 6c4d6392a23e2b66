"""Filling a day of the daily in bulk."""

from datetime import timedelta
from random import Random

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from tables.models import Hand, Seat, Table
from tests.benchmarks.load.seeding import GAME, _new_users
from tests.support.servers import eventually
from tournaments.daily.models import DEALS, Day, Try
from tournaments.daily.services import playing

_MOST_SECONDS_TO_CLOSE = 600


@transaction.atomic
def store_tries(finished, given_up):
    """Tries that were given up wait at their first turn. The hands of finished ones have no moves."""
    for user in _new_users(given_up):
        playing.play(GAME.name, user)
    playing.open_today(GAME.name)
    day, now, chance, users = Day.objects.get(), timezone.now(), Random(0), _new_users(finished)
    terms = Table.objects.values("rules", "options", "script", "clock", "hand_count").get(id=day.par_table_id)
    tables = Table.objects.bulk_create(Table(**terms, status="finished", finished_at=now) for _ in users)
    pairs = list(zip(tables, users, strict=True))
    Seat.objects.bulk_create(Seat(table=table, number=0, user=user) for table, user in pairs)
    Try.objects.bulk_create(
        Try(day=day, table=table, user=user, score=chance.randint(-60, 60)) for table, user in pairs
    )
    hand = day.par_table.hands.values("format", "rules", "deal", "players", "seed", "shuffle_version").first()
    Hand.objects.bulk_create(
        Hand(**hand, table=table, number=number, deal_number=number, ended_at=now, settled_at=now, scores=[2, -1, -1])
        for table in tables
        for number in range(1, DEALS + 1)
    )


def close_day():
    """Moves the day into the past, and waits until the server has closed it."""
    Day.objects.update(date=F("date") - timedelta(days=2))
    eventually(Day.objects.filter(closed=True).exists, _MOST_SECONDS_TO_CLOSE)
