"""The checks of `dizhu doctor`. Each gives one line for each problem that it finds, with the fix."""

import os
import time
from collections.abc import Callable, Iterator, Sequence
from datetime import timedelta
from typing import Final

from django.conf import settings
from django.core.cache import cache
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Sum

from config.celery import QUEUES
from config.ops import health
from config.ops.database import (
    database_place,
    describe_error,
    has_no_database,
    unknown_migrations,
    unusable_database_message,
)
from config.ops.metrics import checks, overload, processes
from config.server.proxies import untrusted_proxy_file
from config.settings import home, wechat
from tables.live import pulse
from tables.models import LedgerEntry

_MAX_NAMES: Final = 3  # in one line
_MIN_KEY_LENGTH: Final = 50
_MIN_DIFFERENT_CHARACTERS: Final = 5  # in the secret key
_STUCK_AFTER: Final = timedelta(minutes=1)

_Watch = Callable[[], str | None]  # returns the problem, or None as soon as there is none


def check_data_folder() -> Iterator[str]:
    folder = home.location()
    try:
        if not folder.exists():
            yield f"The data folder {folder} does not exist. Check DIZHU_HOME, or start `dizhu serve`, which makes it."
            return
        home.prepare()
    except OSError as error:
        yield f"Cannot write to the data folder {folder} ({describe_error(error)}). Check DIZHU_HOME and its owner."


def check_secret_key() -> Iterator[str]:
    path, is_given = home.secret_key_file(), bool(os.environ.get("DIZHU_SECRET_KEY"))
    try:
        key = home.existing_secret_key()
    except (OSError, UnicodeError) as error:
        yield f"Cannot read the secret key in {path} ({describe_error(error)}). Check its owner, or restore a backup."
        return
    if not is_given and not path.exists():
        yield "There is no secret key. Set DIZHU_SECRET_KEY, or start `dizhu serve`, which makes one."
        return
    if len(key) < _MIN_KEY_LENGTH or len(set(key)) < _MIN_DIFFERENT_CHARACTERS:
        place = "DIZHU_SECRET_KEY" if is_given else path
        yield f"The secret key is easy to guess. Put {_MIN_KEY_LENGTH} or more random characters in {place}."
    if not is_given and os.name == "posix" and path.stat().st_mode & 0o077:
        yield f"Other users may read the secret key. Run: chmod 600 {path}"


def check_debugging() -> Iterator[str]:
    if settings.DEBUG:
        yield "DIZHU_DEBUG is on, so error pages show cards and settings. Unset it."


def check_https() -> Iterator[str]:
    proxies = settings.DIZHU_TRUSTED_PROXIES
    if settings.DIZHU_HTTPS and not proxies:
        yield "No proxy is trusted, so every HTTPS page redirects to itself. Set DIZHU_TRUSTED_PROXIES to its address."
    if not settings.DIZHU_HTTPS and (settings.DIZHU_PRODUCTION or proxies):
        yield "The site is not set up for HTTPS, so passwords travel in the clear. Set DIZHU_URL=https://YOUR.DOMAIN"
    if (seen := untrusted_proxy_file()).exists():
        yield (
            f"Requests come through a proxy at {seen.read_text('utf-8')} that is not set up, so people cannot log in. "
            "Set DIZHU_URL=https://YOUR.DOMAIN and DIZHU_TRUSTED_PROXIES to your proxy's address, have it send "
            "X-Forwarded-Proto, and restart `dizhu serve`."
        )
    if any(network.prefixlen == 0 for network in proxies):
        yield "DIZHU_TRUSTED_PROXIES trusts everybody, so limits can be dodged. List only your proxy's address."
    if settings.DIZHU_HTTPS and "*" in settings.ALLOWED_HOSTS:
        yield "DIZHU_ALLOWED_HOSTS lets any host name in. Unset it: DIZHU_URL names the site."


def check_wechat() -> Iterator[str]:
    for given, missing in wechat.half_pairs():
        yield f"{given} is set but {missing} is not, so that WeChat log-in is off. Set both."
    if settings.DIZHU_WECHAT_STAND_IN:
        yield "DIZHU_WECHAT_STAND_IN is set, so that server gets WeChat's secrets and can log anybody in. Unset it."


def check_disk_space() -> Iterator[str]:
    if not has_no_database() and health.has_no_room_for_sqlite():
        yield f"The disk is full, so nothing can be saved {database_place()}. Free some space there."


def check_database() -> Iterator[str]:
    if has_no_database():
        yield f"There is no database {database_place()}. Start `dizhu serve`, or run `dizhu restore FILE`."
        return
    try:
        executor = MigrationExecutor(connection)
    except Exception as error:  # a driver raises its own errors for a bad option or name
        fix = "Check the URL, and that PostgreSQL is running" if settings.DIZHU_PRODUCTION else "Restore a backup"
        yield f"{unusable_database_message(error)} {fix}."
        return
    loader = executor.loader
    if unknown := unknown_migrations(set(loader.applied_migrations), loader):
        yield f"The database is from a newer Dizhu ({_some_of(unknown)}). Upgrade this one."
    elif plan := executor.migration_plan(loader.graph.leaf_nodes()):
        yield f"Migrations are pending ({_some_of([str(step) for step, _ in plan])}). Start or restart `dizhu serve`."
    elif settings.DIZHU_PRODUCTION:
        health.probe_postgresql_disk()


def check_redis() -> Iterator[str]:
    if not settings.DIZHU_PRODUCTION:
        return
    try:
        cache.set("doctor:probe", True, 1)  # a write, because a full or read-only Redis can still be read
    except Exception as error:  # Redis's errors cannot be imported without the production extra
        yield f"Cannot use Redis at REDIS_URL ({describe_error(error)}). Check the URL, and that Redis is running."


def check_ledger() -> Iterator[str]:
    sums = LedgerEntry.objects.values("hand").annotate(total=Sum("amount")).exclude(total=0).order_by("hand")
    if hands := [f"hand {row['hand']}" for row in sums]:
        named = _some_of(hands)
        yield f"The ledger does not sum to zero ({named}). Unless it was edited by hand, report this as a bug."


def check_processes(seconds: float, *, database: bool, redis: bool) -> list[str]:
    """Wait up to `seconds` for each kind of process to do something. Only that proves that it is alive.

    `database` and `redis` say which of the two can be used.
    """
    watches: list[_Watch] = []
    if database and redis:  # the pulse needs both
        watches.append(_until_changed(pulse.latest, _why_no_pulse()))
    if redis and settings.DIZHU_PRODUCTION:
        watches.append(
            _until_changed(processes.beat_last_ran, "No beat is running, so no clock runs. Start `dizhu beat`.")
        )
        watches += map(_until_answered, QUEUES)
    if database:
        watches.append(_overdue_work)
    give_up = time.monotonic() + seconds
    while True:
        findings = {each: finding for each in watches if (finding := each())}
        watches = list(findings)
        if not findings or time.monotonic() >= give_up:
            return list(findings.values())
        time.sleep(0.2)


def _until_changed(read: Callable[[], object], finding: str) -> _Watch:
    first = read()
    return lambda: finding if read() in (first, None) else None


def _until_answered(queue: str) -> _Watch:
    is_answered = processes.ping_worker(queue)
    return lambda: None if is_answered() else f"No worker answers on the queue `{queue}`. Start `dizhu worker`."


def _why_no_pulse() -> str:
    if not settings.DIZHU_PRODUCTION and home.is_locked():
        return "The server is running but saves nothing. Its disk or quota may be full: read the log of `dizhu serve`."
    return "No web process is serving this site. Start `dizhu serve`."


def _overdue_work() -> str | None:
    log = "`dizhu worker`" if settings.DIZHU_PRODUCTION else "`dizhu serve`"
    if late := list(_overdue(_STUCK_AFTER)):
        return f"Work is over a minute overdue ({_some_of(late)}). If the whole site is up, read the log of {log}."
    if late := list(_overdue(overload.LATE_AFTER)):
        seconds = overload.LATE_AFTER.seconds
        return f"Work is over {seconds} s overdue ({_some_of(late)}). If the whole site is up, {log} needs more CPU."
    return None


def _overdue(by: timedelta) -> Iterator[str]:
    yield from (f"table {overdue.table_id}" for overdue in checks.overdue_tables(by))
    # A large round takes many seconds to open.
    yield from (f"tournament {pk}" for pk in checks.overdue_tournaments(max(by, checks.STUCK_AFTER)))


def _some_of(names: Sequence[str]) -> str:
    named = ", ".join(names[:_MAX_NAMES])
    return f"{named} and {len(names) - _MAX_NAMES} more" if len(names) > _MAX_NAMES else named
