"""Turning tickets into tables. Any number of processes may do so at once."""

from collections.abc import Iterable, Iterator, Sequence
from heapq import nsmallest
from secrets import SystemRandom
from typing import Final, NamedTuple

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from accounts.common.transactions import writing
from accounts.models import User
from accounts.selectors import lock_account
from accounts.site.selectors import current_settings
from tables.games import MODES, Mode
from tables.matching.models import LAPSE, Ticket
from tables.models import Seat, Table
from tables.services import directing, rooms

_FIRST_REACH: Final = 100
_REACH_PER_SECOND: Final = 50
# A guest leaves a table unrated, so members wait a little for one another.
_GUEST_DISTANCE: Final = 250


# WAS: Who in a queue plays with whom. Pure: it reads no clock and no database.


class Seeker(NamedTuple):
    user_id: int
    rating: float
    waited: float  # seconds
    is_guest: bool = False


def groups(queue: Iterable[Seeker], size: int) -> Iterator[list[Seeker]]:
    """Whoever has waited longest chooses first, and takes the nearest others if they are all within reach."""
    free = sorted(queue, key=lambda seeker: (-seeker.waited, seeker.user_id))
    taken: set[int] = set()
    for seeker in free:
        if seeker.user_id in taken:
            continue
        others = _nearest(seeker, (other for other in free if other.user_id not in taken), size - 1)
        if len(others) == size - 1 and _distance(seeker, others[-1]) <= _reach(seeker):
            group = [seeker, *others]
            taken.update(member.user_id for member in group)
            yield group


def _nearest(seeker: Seeker, among: Iterable[Seeker], count: int) -> list[Seeker]:
    return nsmallest(count, (other for other in among if other != seeker), key=lambda other: _distance(seeker, other))


def _distance(one: Seeker, other: Seeker) -> float:
    return abs(one.rating - other.rating) + _GUEST_DISTANCE * (one.is_guest != other.is_guest)


def _reach(seeker: Seeker) -> float:
    return _FIRST_REACH + _REACH_PER_SECOND * max(seeker.waited, 0)


def queued() -> QuerySet[Ticket]:
    return Ticket.objects.filter(table=None, seen_at__gt=timezone.now() - LAPSE)


def waiting() -> QuerySet[Ticket]:
    """The tickets whose holders are there to see a match."""
    return queued().filter(present_until__gt=timezone.now())


def tables_holding(user_id: int) -> QuerySet[Table]:
    """Where they are playing with other people. A game against bots keeps nobody waiting, so it may be left open."""
    # Not joins, which would start from every seat that they have ever had.
    people = Seat.objects.filter(table=OuterRef("pk"), user__isnull=False)
    seated, in_company = Exists(people.filter(user=user_id, left=False)), Exists(people.exclude(user=user_id))
    return Table.objects.filter(seated, in_company, status=Table.Status.PLAYING)


def match_all() -> None:
    stale = Ticket.objects.filter(table=None, seen_at__lte=timezone.now() - LAPSE)
    for user_id in list(stale.values_list("pk", flat=True)):
        stale.filter(pk=user_id).delete()  # one lock at a time, so that it cannot deadlock with `match`
    for key in set(waiting().values_list("game", "variant")) & MODES.keys():
        match(MODES[key])


def match(mode: Mode) -> None:
    queue = waiting().filter(game=mode.game, variant=mode.variant, user__is_active=True)
    if current_settings().maintenance or queue.count() < mode.seats:
        return
    with writing():
        # A rival holding these locks makes us wait, and the tickets that it has used then drop out of our list.
        tickets = list(queue.select_for_update(of=["self"]).select_related("user").order_by("pk"))
        for is_bot in (False, True):  # people's own bots meet only one another
            _match_among([ticket for ticket in tickets if ticket.user.is_bot == is_bot], mode)


def seat(tickets: Sequence[Ticket], mode: Mode) -> None:
    """Needs the tickets' locks. Bots take the seats that are left."""
    players: list[User | None] = [ticket.user for ticket in tickets]
    players += [None] * (mode.seats - len(players))
    SystemRandom().shuffle(players)
    visibility = Table.Visibility.PUBLIC if len(tickets) > 1 else Table.Visibility.UNLISTED
    live = directing.open_table(rooms.Terms(rules=mode.rules, visibility=visibility), players)
    Ticket.objects.filter(pk__in=[ticket.pk for ticket in tickets]).update(table=live.table.id)


def _match_among(tickets: list[Ticket], mode: Mode) -> None:
    now, by_user = timezone.now(), {ticket.user_id: ticket for ticket in tickets}
    seekers = [Seeker(t.user_id, t.rating, (now - t.joined_at).total_seconds(), t.user.is_guest) for t in tickets]
    for group in groups(seekers, mode.seats):
        # One of them may have been barred meanwhile, or their tournament may have started. The others wait on.
        if busy := [pk for pk in sorted(seeker.user_id for seeker in group) if not _is_free(pk)]:
            Ticket.objects.filter(pk__in=busy).delete()
        else:
            seat([by_user[seeker.user_id] for seeker in group], mode)


def _is_free(user_id: int) -> bool:
    return lock_account(user_id).is_active and not tables_holding(user_id).exists()
