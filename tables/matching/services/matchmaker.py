"""Groups the players in a queue and opens their tables. Several processes may run this at the same time."""

from collections.abc import Iterable, Iterator, Sequence
from heapq import nsmallest
from secrets import SystemRandom
from typing import Final, NamedTuple

from django.utils import timezone

from accounts.common.transactions import write_transaction
from accounts.models import User
from accounts.selectors import lock_account
from accounts.site.selectors import current_settings
from tables.games import MODES, Mode
from tables.matching.models import LAPSE, Ticket
from tables.matching.selectors import tables_with_others, waiting_tickets
from tables.models import Table
from tables.services import directing, rooms

_INITIAL_RATING_RANGE: Final = 100
_RANGE_GROWTH_PER_SECOND: Final = 50
# A table with a guest is unrated. This extra distance makes members wait a little for other members.
_GUEST_DISTANCE: Final = 250


class Seeker(NamedTuple):
    """A player in a queue."""

    user_id: int
    rating: float
    waited: float  # seconds
    is_guest: bool = False


def match_all() -> None:
    """Deletes the expired tickets, then matches every queue."""
    stale = Ticket.objects.filter(table=None, seen_at__lte=timezone.now() - LAPSE)
    for user_id in list(stale.values_list("pk", flat=True)):
        stale.filter(pk=user_id).delete()  # one row at a time, so that it cannot deadlock with `match`
    for key in set(waiting_tickets().values_list("game", "variant")) & MODES.keys():
        match(MODES[key])


def match(mode: Mode) -> None:
    queue = waiting_tickets().filter(game=mode.game, variant=mode.variant, user__is_active=True)
    if current_settings().maintenance or queue.count() < mode.seats:
        return
    with write_transaction():
        # If another process holds these locks we wait, and the tickets that it used drop out of our result.
        tickets = list(queue.select_for_update(of=["self"]).select_related("user").order_by("pk"))
        for is_bot in (False, True):  # bot accounts are matched only with each other
            _match_among([ticket for ticket in tickets if ticket.user.is_bot == is_bot], mode)


def open_table(tickets: Sequence[Ticket], mode: Mode) -> None:
    """Opens a table for these tickets, with bots in the remaining seats. The caller must hold the tickets' locks."""
    players: list[User | None] = [ticket.user for ticket in tickets]
    players += [None] * (mode.seats - len(players))
    SystemRandom().shuffle(players)
    visibility = Table.Visibility.PUBLIC if len(tickets) > 1 else Table.Visibility.UNLISTED
    live = directing.open_table(rooms.Terms(rules=mode.rules, visibility=visibility), players)
    Ticket.objects.filter(pk__in=[ticket.pk for ticket in tickets]).update(table=live.table.id)


def groups(queue: Iterable[Seeker], size: int) -> Iterator[list[Seeker]]:
    """Splits a queue into tables. This function is pure: it reads no clock and no database.

    The player who has waited longest chooses first, and takes the others who are nearest in rating, if they are all
    within that player's range. The range grows with the wait.
    """
    free = sorted(queue, key=lambda seeker: (-seeker.waited, seeker.user_id))
    taken: set[int] = set()
    for seeker in free:
        if seeker.user_id in taken:
            continue
        others = _nearest(seeker, (other for other in free if other.user_id not in taken), size - 1)
        if len(others) == size - 1 and _distance(seeker, others[-1]) <= _rating_range(seeker):
            group = [seeker, *others]
            taken.update(member.user_id for member in group)
            yield group


def _match_among(tickets: list[Ticket], mode: Mode) -> None:
    now, by_user = timezone.now(), {ticket.user_id: ticket for ticket in tickets}
    seekers = [Seeker(t.user_id, t.rating, (now - t.joined_at).total_seconds(), t.user.is_guest) for t in tickets]
    for group in groups(seekers, mode.seats):
        # Since they joined, a player may have been barred, or their tournament may have started.
        if busy := [pk for pk in sorted(seeker.user_id for seeker in group) if not _is_free(pk)]:
            Ticket.objects.filter(pk__in=busy).delete()
        else:
            open_table([by_user[seeker.user_id] for seeker in group], mode)


def _is_free(user_id: int) -> bool:
    return lock_account(user_id).is_active and not tables_with_others(user_id).exists()


def _nearest(seeker: Seeker, among: Iterable[Seeker], count: int) -> list[Seeker]:
    return nsmallest(count, (other for other in among if other != seeker), key=lambda other: _distance(seeker, other))


def _distance(one: Seeker, other: Seeker) -> float:
    return abs(one.rating - other.rating) + _GUEST_DISTANCE * (one.is_guest != other.is_guest)


def _rating_range(seeker: Seeker) -> float:
    return _INITIAL_RATING_RANGE + _RANGE_GROWTH_PER_SECOND * max(seeker.waited, 0)
