"""Findings in the database and Redis."""

from collections.abc import Iterator

from django.conf import settings
from django.core.cache import cache
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Sum

from config import health, upkeep
from config.doctor.wording import some_of
from tables.models import LedgerEntry


def disk_space() -> Iterator[str]:
    if not upkeep.has_no_database() and health.has_no_room_for_sqlite():
        yield f"The disk is full, so nothing can be saved {upkeep.database_place()}. Free some space there."


def database() -> Iterator[str]:
    if upkeep.has_no_database():
        yield f"There is no database {upkeep.database_place()}. Start `dizhu serve`, or run `dizhu restore FILE`."
        return
    try:
        executor = MigrationExecutor(connection)
    except Exception as error:  # a driver has errors of its own for a bad option or name
        fix = "Check the URL, and that PostgreSQL is running" if settings.DIZHU_PRODUCTION else "Restore a backup"
        yield f"{upkeep.unusable(error)} {fix}."
        return
    loader = executor.loader
    if unknown := upkeep.unknown_migrations(set(loader.applied_migrations), loader):
        yield f"The database is from a newer Dizhu ({some_of(unknown)}). Upgrade this one."
    elif plan := executor.migration_plan(loader.graph.leaf_nodes()):
        yield f"Migrations are pending ({some_of([str(step) for step, _ in plan])}). Start or restart `dizhu serve`."
    elif settings.DIZHU_PRODUCTION:
        health.probe_postgresql_disk()


def redis() -> Iterator[str]:
    if not settings.DIZHU_PRODUCTION:
        return
    try:
        cache.set("doctor:probe", True, 1)  # a write, which a full or read-only Redis refuses
    except Exception as error:  # its errors cannot be imported without the production extra
        yield f"Cannot use Redis at REDIS_URL ({upkeep.reason(error)}). Check the URL, and that Redis is running."


def ledger() -> Iterator[str]:
    sums = LedgerEntry.objects.values("hand").annotate(total=Sum("amount")).exclude(total=0).order_by("hand")
    if hands := [f"hand {row['hand']}" for row in sums]:
        yield f"The ledger does not sum to zero ({some_of(hands)}). Unless it was edited by hand, report this as a bug."
