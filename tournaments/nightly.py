"""The nightly open: one tournament for the whole site each evening, if the operator has switched it on.

Its id is made from its date, so a night has one at most, however many processes plan it. Once it is planned, it runs
like any other tournament.
"""

from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from itertools import count
from typing import Final

from django.conf import settings
from django.db import IntegrityError
from django.db.models import Q, QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from accounts.common.transactions import write_transaction
from accounts.site.selectors import current_settings, stored_settings
from engine.catalog import GAMES
from tournaments.models import Tournament
from tournaments.services import planning

IS_NIGHTLY: Final = Q(id__range=("open20000101", "open29991231"), club=None, created_by=None)
_ROUNDS: Final = 3
_KEPT_EMPTY: Final = timedelta(days=1)  # so that yesterday's link still says what happened


def needs_tending() -> bool:
    return current_settings().nightly or _unclaimed().exists()


def tend() -> None:
    """The periodic job. It plans the next night, follows a change of the settings, and clears away empty nights."""
    site = stored_settings()
    outdated = _unclaimed().exclude(planned_time=site.nightly_at) if site.nightly else _unclaimed()
    _delete(outdated)
    if site.nightly:
        _plan_next(site.nightly_at)


def _plan_next(hour: time) -> None:
    nights = Tournament.objects.filter(IS_NIGHTLY)
    today = timezone.localdate()
    recent = dict(nights.filter(id__gte=_id_of(today - timedelta(days=1))).values_list("id", "status"))
    if Tournament.Status.SCHEDULED in recent.values():
        return
    starts = (timezone.make_aware(datetime.combine(today + timedelta(days=ahead), hour)) for ahead in count())
    start = next(one for one in starts if one > timezone.now() and _id_of(one.date()) not in recent)
    last = nights.order_by("id").last()
    plan = _plan(last, start)
    with suppress(IntegrityError), write_transaction():  # another process was quicker
        planning.store(Tournament(id=_id_of(start.date())), plan)
    empty = nights.filter(status=Tournament.Status.CANCELLED, entries=None, starts_at__lt=timezone.now() - _KEPT_EMPTY)
    _delete(empty.exclude(id=last.id) if last else empty)


def _plan(last: Tournament | None, start: datetime) -> planning.Plan:
    """A night keeps the settings of the one before, as a week of a series does. So staff can change them for good."""
    if last:
        plan = planning.plan_of(last)
        return replace(plan, starts_at=start, time_zone=settings.TIME_ZONE, weekly=False, round_dates=())
    with translation.override(settings.LANGUAGE_CODE):
        name = _("Nightly open")
    # Bots fill the spare seats, so even one person who comes gets a game.
    return planning.Plan(
        name=name,
        rules={"game": next(iter(GAMES))},
        starts_at=start,
        time_zone=settings.TIME_ZONE,
        rounds=_ROUNDS,
        spares=Tournament.Spares.BOTS,
        min_players=1,
    )


def _unclaimed() -> QuerySet[Tournament]:
    """The planned night, unless somebody has entered or changed it. Then it takes place as they expect."""
    return Tournament.objects.filter(IS_NIGHTLY, status=Tournament.Status.SCHEDULED, version=0)


def _delete(nights: QuerySet[Tournament]) -> None:
    for night_id in list(nights.values_list("id", flat=True)):
        with write_transaction():
            list(Tournament.objects.select_for_update().filter(id=night_id))  # waits for a player who is entering
            nights.filter(id=night_id).delete()


def _id_of(night: date) -> str:
    return f"open{night:%Y%m%d}"
