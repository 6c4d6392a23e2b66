"""Groups the players in a queue and opens their tables. Several processes may run this at the same time."""

import threading
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from functools import partial
from itertools import chain, combinations
from secrets import SystemRandom
from typing import Any, Final, NamedTuple

from django.db import transaction
from django.db.models import Exists, F, OuterRef, QuerySet
from django.utils import timezone

from accounts.common.pacing import batched, paced
from accounts.common.prepared import Prepared
from accounts.common.transactions import write_transaction
from accounts.friends.models import Block
from accounts.models import User
from accounts.site.selectors import current_settings
from tables.games import MODES, Mode
from tables.live import settle
from tables.live.table import Damaged, LiveTable
from tables.matching.models import LAPSE, Ticket, WaitTally
from tables.matching.selectors import seats_with_others, waiting_tickets
from tables.matching.services import waits
from tables.models import Closure, Table
from tables.services import directing, rooms

_INITIAL_RATING_RANGE: Final = 100
_RANGE_GROWTH_PER_SECOND: Final = 50
# A table with a guest is unrated. This extra distance makes members wait a little for other members.
_GUEST_DISTANCE: Final = 250
# When a block parts the nearest players, how many more to look at on each side, and how many of them to combine.
_WIDER_SEARCH: Final = 24
_MOST_COMBINED: Final = 10
_TABLES_PER_TRANSACTION: Final = 5

_matching: Final = {key: threading.Lock() for key in MODES}


class Seeker(NamedTuple):
    """A player in a queue."""

    user_id: int
    rating: float
    waited: float  # seconds
    is_guest: bool = False
    avoids: frozenset[int] = frozenset()  # the ids of those whom they have blocked, or who have blocked them


def match_all() -> None:
    """Deletes the expired tickets, then matches every queue."""
    stale = Ticket.objects.filter(table=None, seen_at__lte=timezone.now() - LAPSE)
    for user_id in list(stale.values_list("pk", flat=True)):
        with write_transaction():  # one row at a time, so that it cannot deadlock with `_seat`
            if ticket := stale.filter(pk=user_id).select_for_update().first():
                waits.count([ticket], WaitTally.Outcome.LEFT)
                ticket.delete()
    for key in set(waiting_tickets(timezone.now()).values_list("game", "variant").distinct()) & MODES.keys():
        with _matching[key]:
            _match(MODES[key])


def match_unless_busy(mode: Mode) -> None:
    """Matches a queue now, unless another thread is doing so. In a rush, each run then seats all who came meanwhile."""
    lock = _matching[mode.game, mode.variant]
    if lock.acquire(blocking=False):
        try:
            _match(mode)
        finally:
            lock.release()


def open_tables(parties: Sequence[Sequence[User]], tickets: Mapping[int, Ticket], mode: Mode) -> None:
    """Opens a table for each party, with bots in the remaining seats. The caller locks their tickets and accounts."""
    dealt = [_deal_table(party, mode) for party in parties]
    directing.store_tables(dealt)
    for live in dealt:
        Ticket.objects.filter(pk__in=[seat.user_id for seat in live.people]).update(table=live.table.id)
    used = [tickets[player.pk] for party in parties for player in party]
    waits.count(used, WaitTally.Outcome.PEOPLE if len(parties[0]) > 1 else WaitTally.Outcome.BOTS)
    for table_id in (ticket.practice_id for ticket in used if ticket.practice_id):
        transaction.on_commit(partial(_close_practice, table_id))


def groups(queue: Iterable[Seeker], size: int) -> Iterator[list[Seeker]]:
    """Splits a queue into tables. This function is pure: it reads no clock and no database.

    The player who has waited longest chooses first, and takes the others who are nearest in rating, if they are all
    within that player's range. The range grows with the wait. Of equal ratings, the longest wait is taken first.
    Two players of whom one has blocked the other are never put together.
    """
    by_wait = sorted(queue, key=_place_in_line)
    free = {is_guest: sorted((s for s in by_wait if s.is_guest == is_guest), key=_rating) for is_guest in (False, True)}
    taken: set[Seeker] = set()
    for seeker in by_wait:
        if seeker in taken:
            continue
        others = _nearest(seeker, free.values(), size)[: size - 1]
        if _is_any_avoided([seeker, *others]):
            welcome = [s for s in _nearest(seeker, free.values(), _WIDER_SEARCH) if s.user_id not in seeker.avoids]
            choices = combinations(welcome[:_MOST_COMBINED], size - 1)
            others = next(([*choice] for choice in choices if not _is_any_avoided(choice)), [])
        if len(others) == size - 1:
            for member in (group := [seeker, *others]):
                taken.add(member)
                by_rating = free[member.is_guest]
                del by_rating[by_rating.index(member, bisect_left(by_rating, member.rating, key=_rating))]
            yield group


def _match(mode: Mode) -> None:
    """Groups the queue with no lock, and then seats the groups a few at a time."""
    if current_settings().maintenance:
        return
    now, seekers, avoided = timezone.now(), defaultdict(list), defaultdict(set)
    queue = _queue.all(now, mode.game, mode.variant)
    if len(queue) < mode.seats:
        return
    for one, other in _blocks.rows(now, mode.game, mode.variant):
        avoided[one].add(other)
        avoided[other].add(one)
    for ticket in queue:  # bot accounts are matched only with each other
        waited, avoids = (now - ticket.joined_at).total_seconds(), frozenset(avoided.get(ticket.user_id, ()))
        seekers[ticket.is_bot].append(Seeker(ticket.user_id, ticket.rating, waited, bool(ticket.is_guest), avoids))
    found = [[seeker.user_id for seeker in group] for kind in seekers.values() for group in groups(kind, mode.seats)]
    for batch in paced(batched(found, _TABLES_PER_TRANSACTION)):
        _seat(batch, mode)


@Prepared
def _queue(now: datetime, game: str, variant: str) -> QuerySet[Any]:
    tickets = waiting_tickets(now).filter(game=game, variant=variant, user__is_active=True)
    return tickets.only("rating", "joined_at").annotate(is_guest=F("user__is_guest"), is_bot=F("user__is_bot"))


@Prepared
def _blocks(now: datetime, game: str, variant: str) -> QuerySet[Block, tuple[int, int]]:
    queue = waiting_tickets(now).filter(game=game, variant=variant)
    # `Exists`, because with two `IN`s SQLite looks up every pair of players in the queue.
    blocks = Block.objects.filter(Exists(queue.filter(user=OuterRef("blocked"))), user__in=queue.values("user"))
    return blocks.values_list("user", "blocked")


def _seat(parties: Sequence[list[int]], mode: Mode) -> None:
    """Opens the tables whose players are all still free. The others stay in the queue, to be grouped again."""
    queue = waiting_tickets(timezone.now()).filter(game=mode.game, variant=mode.variant)
    with write_transaction():
        # If another process holds these locks we wait, and the tickets that it used drop out of our result.
        locked = queue.filter(pk__in=chain.from_iterable(parties)).select_for_update().order_by("pk")
        tickets = {ticket.pk: ticket for ticket in locked}
        players = directing.lock_players(list(tickets))
        # Since they joined, a player may have been barred, or their tournament may have started.
        busy = {pk for pk, player in players.items() if not player.is_active}
        busy.update(seats_with_others().filter(user__in=players).values_list("user", flat=True))
        if busy:
            Ticket.objects.filter(pk__in=busy).delete()
        free = players.keys() - busy
        if whole := [[players[pk] for pk in party] for party in parties if free.issuperset(party)]:
            open_tables(whole, tickets, mode)


def _deal_table(party: Sequence[User], mode: Mode) -> LiveTable:
    players = [*party, *[None] * (mode.seats - len(party))]
    SystemRandom().shuffle(players)
    if len(party) > 1:
        terms = rooms.Terms(rules=mode.rules, options=mode.options, visibility=Table.Visibility.PUBLIC)
    else:
        terms = rooms.Terms(rules=mode.rules, options=mode.practice_options)
    return directing.deal_table(terms, players)


def _close_practice(table_id: str) -> None:
    """Voids the hand in play, so that it neither calls its player back nor counts as a loss."""
    with suppress(Damaged):  # an admin will void that table
        settle.close_table(table_id, Closure.DESERTED)


def _nearest(seeker: Seeker, free: Iterable[list[Seeker]], count: int) -> list[Seeker]:
    """Returns the others who are within the player's range, nearest first. It looks `count` places each way."""
    near, reach = (
        {other for by_rating in free for other in _neighbours(seeker, by_rating, count)},
        _rating_range(seeker),
    )
    within = [other for other in near - {seeker} if _distance(seeker, other) <= reach]
    return sorted(within, key=lambda other: (_distance(seeker, other), _place_in_line(other)))


def _is_any_avoided(group: Collection[Seeker]) -> bool:
    return any(other.user_id in one.avoids for one in group if one.avoids for other in group)


def _neighbours(seeker: Seeker, by_rating: list[Seeker], count: int) -> list[Seeker]:
    """Returns the nearest few on each side, so that a long queue is not searched once for every player."""
    middle = bisect_left(by_rating, seeker.rating, key=_rating)
    below = by_rating[max(0, middle - count) : middle]
    # Many players may share a rating, and those who have waited longest are at the start of that run.
    runs = {bisect_left(by_rating, other.rating, key=_rating) for other in below}
    return [other for start in (*runs, middle) for other in by_rating[start : start + count]]


def _rating(seeker: Seeker) -> float:
    return seeker.rating


def _place_in_line(seeker: Seeker) -> tuple[float, int]:
    return -seeker.waited, seeker.user_id


def _distance(one: Seeker, other: Seeker) -> float:
    return abs(one.rating - other.rating) + _GUEST_DISTANCE * (one.is_guest != other.is_guest)


def _rating_range(seeker: Seeker) -> float:
    return _INITIAL_RATING_RANGE + _RANGE_GROWTH_PER_SECOND * max(seeker.waited, 0)
