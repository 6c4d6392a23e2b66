"""Checks the start of a tournament, and the dates of its later rounds. A naive time is in its time zone."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Final

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.common.errors import InvalidField
from tournaments.models import Tournament

_CLOCK_SKEW: Final = timedelta(minutes=1)  # also lets a form with no seconds field choose the current minute
_MAX_TIME_AHEAD: Final = timedelta(days=3653)


def checked(tournament: Tournament, field: str, moment: datetime) -> datetime:
    """Returns the moment in the tournament's time zone. Raises `InvalidField` unless it is in the coming years."""
    moment, now = moment if moment.tzinfo else moment.replace(tzinfo=tournament.zone), timezone.now()
    if moment < now - _CLOCK_SKEW:
        raise InvalidField(field, "start_in_the_past", _("That time has already passed."))
    if moment > now + _MAX_TIME_AHEAD:
        raise InvalidField(field, "start_too_far", _("That is too far ahead. Please check the year."))
    return moment.astimezone(tournament.zone)


def set_all(tournament: Tournament, dates: Sequence[datetime | None]) -> None:
    """Sets the date of each round after the first. The start must be set already."""
    if any(dates[tournament.round_count - 1 :]):
        raise InvalidField("round_dates", "round_not_ahead", _("There are more dates than rounds."))
    if any(dates) and tournament.weekly:
        message = _("A tournament whose rounds have their own dates cannot repeat every week.")
        raise InvalidField("weekly", "incompatible_settings", message)
    tournament.round_dates = {}
    for number, date in enumerate(dates, 2):
        if date:
            set_one(tournament, "round_dates", number, date)


def set_one(tournament: Tournament, field: str, number: int, date: datetime) -> None:
    """Gives a round a date, which must keep it in order with the other rounds that are still to come."""
    try:
        local = checked(tournament, field, date)
    except InvalidField as error:
        message = _("Round %(round)d: %(problem)s") % {"round": number, "problem": error.message}
        raise InvalidField(field, error.code, message) from error
    for other in range(tournament.round_number + 1, tournament.round_count + 1):
        planned = tournament.date_of(other)
        if planned and ((other < number and planned >= local) or (other > number and planned <= local)):
            numbers = {"earlier": min(number, other), "later": max(number, other)}
            message = _("Round %(later)d must be later than round %(earlier)d.") % numbers
            raise InvalidField(field, "rounds_out_of_order", message)
    tournament.round_dates = {**tournament.round_dates, str(number): local.replace(tzinfo=None).isoformat()}


def local_dates(tournament: Tournament) -> tuple[datetime | None, ...]:
    """Returns the naive dates that `set_all` would take, up to the last round that has one."""
    stored = tournament.round_dates
    texts = (stored.get(str(number)) for number in range(2, max(map(int, stored), default=1) + 1))
    return tuple(datetime.fromisoformat(text) if text else None for text in texts)
