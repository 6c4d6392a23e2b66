"""Tournaments as an iCalendar file, with an entry for each date on which one is played."""

from collections.abc import Callable, Iterable
from datetime import UTC, datetime, timedelta
from typing import Final

from django.utils import timezone
from django.utils.translation import gettext as _
from icalendar import Alarm, Calendar, Event

from tables.wording import table_title
from tournaments.models import Tournament
from tournaments.models.tournament import CHECK_IN
from tournaments.selectors.lists import Sitting, sittings

_TYPICAL_HAND_DURATION: Final = timedelta(minutes=4)


def as_ics(tournaments: Iterable[Tournament], absolute_url: Callable[[str], str]) -> bytes:
    """Each entry has a fixed UID, so importing the file again updates it."""
    calendar = Calendar()
    calendar.add("prodid", "-//Dizhu//Tournaments//EN")
    calendar.add("version", "2.0")
    for tournament in tournaments:
        for sitting in sittings(tournament):
            calendar.add_component(_event(tournament, sitting, absolute_url(tournament.get_absolute_url())))
    return bytes(calendar.to_ical())


def _event(tournament: Tournament, sitting: Sitting, url: str) -> Event:
    reminder = "" if tournament.is_cards else _("Check-in opens half an hour before the start.")
    lines = [tournament.description, table_title(tournament.rules), reminder, url]
    event = Event()
    event.add("uid", f"{tournament.id}@dizhu" if sitting.first == 1 else f"{tournament.id}-{sitting.first}@dizhu")
    event.add("sequence", tournament.version)
    event.add("dtstamp", timezone.now())
    event.add("dtstart", sitting.starts_at.astimezone(UTC))
    event.add("dtend", _likely_end(tournament, sitting).astimezone(UTC))
    event.add("summary", f"{tournament.name} · {sitting.name}" if tournament.round_dates else tournament.name)
    event.add("description", "\n".join(filter(None, lines)))
    if tournament.place:
        event.add("location", tournament.place)
    event.add("url", url)
    event.add("status", "CANCELLED" if tournament.status == Tournament.Status.CANCELLED else "CONFIRMED")
    if not tournament.is_over:
        alarm = Alarm()
        alarm.add("action", "DISPLAY")
        alarm.add("description", reminder or tournament.name)
        alarm.add("trigger", -CHECK_IN)
        event.add_component(alarm)
    return event


def _likely_end(tournament: Tournament, sitting: Sitting) -> datetime:
    if tournament.status == Tournament.Status.FINISHED and tournament.finished_at and not tournament.round_dates:
        return tournament.finished_at
    play = tournament.hands_per_round * _TYPICAL_HAND_DURATION
    if tournament.time_limit:
        play = min(play, timedelta(minutes=tournament.time_limit))
    return sitting.starts_at + (sitting.last - sitting.first + 1) * (play + timedelta(seconds=tournament.break_seconds))
