"""Days, and what one person has done on them. A `user` of None is an anonymous visitor."""

from collections import Counter
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Final, Literal, NamedTuple

from django.db.models import OuterRef, QuerySet, Subquery
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.common.errors import Conflict, Missing
from accounts.models import User
from engine.catalog import GAMES
from tables.models import Hand, Table
from tables.models.table import NO_CLOCK
from tournaments.daily.models import DEALS, SEAT, Day, Try, end_of, today

LAST_REQUESTS: Final = timedelta(seconds=10)  # a try that was asked for just before midnight is stored by then
_RECENT_DAYS: Final = 30  # so many can be practised even if nobody opened them, and each then costs the play of par


class DealScore(NamedTuple):
    number: int
    score: int | None
    par: int | None

    @property
    def mark(self) -> Literal["above", "level", "below"] | None:
        """How the score compares with par. It says nothing about the cards, so it can be shared."""
        if self.score is None or self.par is None:
            return None
        return "level" if self.score == self.par else "above" if self.score > self.par else "below"


@dataclass(frozen=True)
class Progress:
    """One person's view of one day."""

    date: date
    day: Day | None  # None if nobody has looked at it
    own: Try | None
    deals: list[DealScore]

    @property
    def score(self) -> int | None:
        return self.own.score if self.own else None

    @property
    def par(self) -> int | None:
        return self.day.par if self.day else None

    @property
    def is_closed(self) -> bool:
        return self.day.closed if self.day else is_recently_over(self.date)

    @property
    def awaits_par(self) -> bool:
        return self.par is None and (self.day is None or self.day.par_table.status == Table.Status.PLAYING)

    @property
    def can_continue(self) -> bool:
        return bool(self.own and self.own.table.status == Table.Status.PLAYING)


def progress(game: str, on: date, user: User | None) -> Progress:
    day = Day.objects.filter(game=game, date=on).first()
    if day is None and on != today() and not is_recently_over(on):
        raise _no_such_day()
    own = try_of(user, day) if user and day else None
    # While deals are left to play, par's score in each of them would be a hint.
    shows_par = day is not None and (day.closed or (own is not None and own.score is not None))
    scores, pars = (
        _scores_at(own.table_id if own else None),
        _scores_at(day.par_table_id if day and shows_par else None),
    )
    return Progress(on, day, own, [DealScore(n, scores.get(n), pars.get(n)) for n in range(1, DEALS + 1)])


def try_of(user: User, day: Day) -> Try | None:
    return Try.objects.filter(user=user, day=day).select_related("day", "table", "user").first()


def closed_day(game: str, on: date) -> Day:
    """Returns a day whose deals are no longer secret."""
    day = Day.objects.filter(game=game, date=on).first()
    if on == today() or (day and not day.closed):
        raise Conflict("day_not_over", _("These deals stay secret until the day is over."))
    if day is None:
        raise _no_such_day()
    return day


def is_recently_over(on: date) -> bool:
    return on in _recent_dates() and end_of(on) + LAST_REQUESTS <= timezone.now()


def streaks(user: User | None, on: date | None = None) -> Counter[str]:
    """By game, the days in a row on which the user played all the deals. Today breaks none before it is over."""
    finished = Try.objects.filter(user=user, score__isnull=False).values_list("day__game", "day__date") if user else ()
    played, now, lengths = set(finished), on or today(), Counter[str]()
    for game in GAMES:
        last = now if (game, now) in played else now - timedelta(days=1)
        while (game, last - timedelta(days=lengths[game])) in played:
            lengths[game] += 1
    return lengths


def past_days(game: str, user: User | None) -> QuerySet[Day]:
    """The days before today, newest first, each with the user's `score`."""
    own = Try.objects.filter(day=OuterRef("pk"), user=user.pk if user else None)
    days = Day.objects.filter(game=game, date__lt=today()).order_by("-date")
    return days.annotate(score=Subquery(own.values("score")))


def days_before(game: str, on: date, user: User | None, count: int) -> list[Day]:
    """Like `past_days`, with an unsaved day for each recent one that nobody opened."""
    unopened = {each: Day(game=game, date=each) for each in _recent_dates() if each < on}
    stored = {day.date: day for day in past_days(game, user).filter(date__lt=on)[:count]}
    return sorted((unopened | stored).values(), key=lambda day: day.date, reverse=True)[:count]


def tries_today(user: User | None) -> dict[str, Try]:
    """By game."""
    tries = Try.objects.filter(user=user, day__date=today()).select_related("day") if user else ()
    return {each.day.game: each for each in tries}


def practice_tables(day: Day, user: User) -> QuerySet[Table]:
    """The tables at which the user has practised this day's deals, oldest first."""
    own = Table.objects.filter(id__in=user.seats.values("table"), clock=NO_CLOCK)
    return own.filter(script__event_url=day.get_absolute_url(), script__held=False).order_by("created_at")


def _scores_at(table_id: str | None) -> dict[int, int]:
    if table_id is None:
        return {}
    settled = Hand.objects.filter(table=table_id, settled_at__isnull=False, voided=False)
    return {number: scores[SEAT] for number, scores in settled.values_list("number", "scores") if scores}


def _recent_dates() -> list[date]:
    now = today()
    return [now - timedelta(days=ago) for ago in range(1, _RECENT_DAYS + 1)]


def _no_such_day() -> Missing:
    return Missing("no_such_day", _("There was no daily on that day."))
