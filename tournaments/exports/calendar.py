"""Tournaments as an iCalendar file. Each night is an event of its own, so importing again updates it."""

from collections.abc import Callable, Iterable
from datetime import UTC, datetime, timedelta
from typing import Final

from django.utils import timezone
from django.utils.translation import gettext as _
from icalendar import Alarm, Calendar, Event

from tables.wording import table_title
from tournaments.models import Tournament
from tournaments.models.tournament import CHECK_IN

_USUAL_HAND: Final = timedelta(minutes=4)


def as_ics(tournaments: Iterable[Tournament], absolute: Callable[[str], str]) -> bytes:
    """`absolute` makes a whole address of a path."""
    calendar = Calendar()
    calendar.add("prodid", "-//Dizhu//Tournaments//EN")
    calendar.add("version", "2.0")
    for tournament in tournaments:
        calendar.add_component(_event(tournament, absolute(tournament.get_absolute_url())))
    return bytes(calendar.to_ical())


def _event(tournament: Tournament, url: str) -> Event:
    reminder = _("Check-in opens half an hour before the start.")
    event = Event()
    event.add("uid", f"{tournament.id}@dizhu")
    event.add("sequence", tournament.version)
    event.add("dtstamp", timezone.now())
    event.add("dtstart", tournament.starts_at.astimezone(UTC))
    event.add("dtend", _likely_end(tournament).astimezone(UTC))
    event.add("summary", tournament.name)
    event.add("description", "\n".join([table_title(tournament.rules), reminder, url]))
    event.add("url", url)
    event.add("status", "CANCELLED" if tournament.status == Tournament.Status.CANCELLED else "CONFIRMED")
    if not tournament.is_over:
        alarm = Alarm()
        alarm.add("action", "DISPLAY")
        alarm.add("description", reminder)
        alarm.add("trigger", -CHECK_IN)
        event.add_component(alarm)
    return event


def _likely_end(tournament: Tournament) -> datetime:
    if tournament.status == Tournament.Status.FINISHED and tournament.finished_at:
        return tournament.finished_at
    one_round = tournament.hands_per_round * _USUAL_HAND + timedelta(seconds=tournament.break_seconds)
    return tournament.starts_at + tournament.round_count * one_round
