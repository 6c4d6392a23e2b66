"""Opening a day with its par, a player's one try, and practice."""

from contextlib import suppress
from datetime import date
from typing import Final

from celery import current_app
from django.core.cache import cache
from django.db.models import Sum
from django.utils.translation import gettext as _
from msgspec import convert
from msgspec.structs import replace

from accounts.common.errors import Refused
from accounts.common.transactions import write_transaction
from accounts.models import User
from accounts.sanctions.services import lock_active
from engine.catalog import GAMES
from engine.record import decode_rules
from tables.bots.process import EXPERT
from tables.live.table import LiveTable
from tables.models import LedgerEntry, Table
from tables.models.table import NO_CLOCK, EventPlan, new_seed
from tables.services import directing, seating
from tables.services.rooms import Terms
from tournaments.daily.models import DEALS, SEAT, Day, Try, day_url, today
from tournaments.daily.selectors import days

OPENING_TASK: Final = "daily.open_today"
_SECONDS_BETWEEN_TASKS: Final = 5


def play(game: str, user: User) -> LiveTable:
    """Returns the user's table for today's deals. Only the first call opens it."""
    day = _open_day(game, today())
    with write_transaction():
        lock_active(user)  # so that two taps open one table
        if (own := days.try_of(user, day)) is None:
            live = _open_table(day, user, held=True)
            Try.objects.create(day=day, user=user, table_id=live.table.id)
            return live
    return seating.join(own.table_id, user)


def practise(game: str, on: date, user: User) -> LiveTable:
    """Opens a table with a past day's deals, or returns the one that the user has not finished."""
    if days.is_recently_over(on):
        _open_day(game, on, closed=True)
    day = days.closed_day(game, on)
    with write_transaction():
        lock_active(user)
        if (unfinished := days.practice_tables(day, user).filter(status=Table.Status.PLAYING).first()) is None:
            seating.require_below_table_limit(user)
            return _open_table(day, user, held=False)
    return seating.join(unfinished.id, user)


def open_today_soon(game: str) -> None:
    """Has a worker open the day, so that par is ready for somebody who has only looked so far."""
    if cache.add(f"daily:opening:{game}", True, _SECONDS_BETWEEN_TASKS):
        current_app.send_task(OPENING_TASK, [game], ignore_result=True, expires=_SECONDS_BETWEEN_TASKS)


def open_today(game: str) -> None:
    with suppress(Refused):  # in maintenance; the next visitor asks again
        _open_day(game, today())


def store_score(table: Table) -> None:
    """Stores the score of a table that has played all its deals. Call it in the transaction that settles the last."""
    score = LedgerEntry.objects.filter(hand__table=table.id, seat=SEAT).aggregate(total=Sum("amount"))["total"]
    if not Try.objects.filter(table=table.id).update(score=score):
        Day.objects.filter(par_table=table.id).update(par=score)


def _open_day(game: str, on: date, *, closed: bool = False) -> Day:
    """Returns the day. Only if nobody has opened it is it created, and perhaps as one that is already `closed`."""
    if day := Day.objects.filter(game=game, date=on).select_related("par_table").first():
        return day
    with write_transaction():
        defaults = {"closed": closed, "par_table_id": lambda: _open_par_table(game, on, held=not closed).table.id}
        return Day.objects.get_or_create(game=game, date=on, defaults=defaults)[0]


def _open_par_table(game_name: str, on: date, *, held: bool) -> LiveTable:
    """Draws the day's seeds. They are random, and follow from nothing: not from the date, nor from each other."""
    game, rules = decode_rules({"game": game_name})
    plan = EventPlan(
        first=SEAT,
        event_url=day_url(game_name, on),
        event_name=_name(on),
        redeals=0,
        seeds=tuple(new_seed() for _deal in range(DEALS)),
        bot_seed=new_seed(),
        held=held,
    )
    terms = _terms({"game": game_name}, dict(game.practice_options))
    return directing.open_table(terms, [None] * game.seats(rules), plan)


def _open_table(day: Day, user: User, *, held: bool) -> LiveTable:
    model = day.par_table
    plan = replace(convert(model.script, EventPlan), event_name=_name(day.date), held=held)
    seats = range(GAMES[day.game].seats(decode_rules(model.rules)[1]))
    lineup = [user if seat == SEAT else None for seat in seats]
    return directing.open_table(_terms(model.rules, model.options), lineup, plan)


def _terms(rules: dict[str, object], options: dict[str, object]) -> Terms:
    return Terms(rules=rules, options=options, hands=DEALS, clock=NO_CLOCK, bot_level=EXPERT)


def _name(on: date) -> str:
    return f"{_('The daily')} {on}"
