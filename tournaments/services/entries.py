"""Registering, checking in and withdrawing. Repeating a request changes nothing."""

from collections.abc import Iterable
from contextlib import suppress

from django.db import connection
from django.db.models import Case, Exists, F, OuterRef, Q, QuerySet, Value, When
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.common.aggregates import values_of
from accounts.common.errors import Conflict
from accounts.models import User
from accounts.sanctions.services import lock_active
from tables.live.table import Damaged
from tables.models import Seat, Table
from tables.services import directing
from tournaments.models import Entry, Notice, Tournament
from tournaments.selectors import access
from tournaments.services.schedule import locked

_OUT = (Entry.Status.WITHDRAWN, Entry.Status.DROPPED, Entry.Status.ELIMINATED)


def register(tournament_id: str, user: User) -> Entry:
    """Gives the user a place, or puts them on the waiting list. Real cards need no check-in, so that is all."""
    with locked(tournament_id) as tournament:
        access.require_club_member(tournament, user)
        _require_free_to_enter(tournament, user)
        return _enter(tournament, user, present=tournament.is_cards)


def check_in(tournament_id: str, user: User) -> Entry:
    """Checks the user in, and registers them if needed. After the start, they play from the next round on."""
    with locked(tournament_id) as tournament:
        access.require_club_member(tournament, user)
        _require_free_to_enter(tournament, user)
        if not tournament.is_check_in_open:
            raise Conflict("check_in_not_open", _("Check-in opens half an hour before the start."))
        return admit(tournament, user)


def withdraw(tournament_id: str, user: User) -> Entry:
    """Withdraws the user. They keep their score. Their seat is auto-played for the rest of the round, and counts."""
    with locked(tournament_id) as tournament:
        return remove(tournament, user)


def withdraw_from_all(tournaments: QuerySet[Tournament], user: User) -> None:
    """Withdraws the user from each of these tournaments that is not over."""
    ahead = tournaments.filter(finished_at=None, entries__user=user).order_by("id")
    for tournament_id in list(ahead.values_list("id", flat=True)):
        with locked(tournament_id) as tournament:
            if not tournament.is_over:
                remove(tournament, user)


def withdraw_barred(user: User) -> None:
    """Withdraws a banned or suspended user, except from tournaments that start after the suspension ends."""
    ends = user.sanctions.in_force().barring().values_list("until", flat=True)
    for end in list(ends):
        withdraw_from_all(Tournament.objects.filter(starts_at__lt=end) if end else Tournament.objects.all(), user)


def admit(tournament: Tournament, user: User) -> Entry:
    """Checks a player in, and unlocks their seat if an organiser had withdrawn them."""
    entry = _enter(tournament, user, present=True)
    if (seat := seat_of(tournament, user)) and seat.locked:
        directing.unlock(seat.table_id, seat.number)
    return entry


def remove(tournament: Tournament, user: User, *, by_organiser: bool = False) -> Entry:
    """Withdraws a player, puts their seat on auto-play, and offers their place to the waiting list."""
    require_not_over(tournament)
    entry = entry_of(tournament, user)
    if entry is None:
        raise Conflict("not_registered", _("That player has not registered for this tournament."))
    if entry.status != Entry.Status.ELIMINATED:
        entry.status, entry.checked_in_at = Entry.Status.WITHDRAWN, None
        entry.withdrawn_by_organiser |= by_organiser
        entry.save()
    if seat := seat_of(tournament, user):
        directing.put_on_auto_play(seat.table_id, seat.number, locked=by_organiser)
    promote(tournament)
    return entry


def promote(tournament: Tournament) -> None:
    """Gives free places to the waiting list. After the start, only those who have checked in get one."""
    if not tournament.takes_entries:
        return
    waiting = _waiting_list(tournament)
    if tournament.status != Tournament.Status.SCHEDULED:
        waiting = waiting.exclude(checked_in_at=None)
    promoted = Entry.objects.filter(pk__in=waiting[: _free_places(tournament)].values("pk"))
    promoted.update(
        status=Case(
            When(checked_in_at=None, then=Value(Entry.Status.REGISTERED)), default=Value(Entry.Status.CHECKED_IN)
        )
    )


def check_everybody_out(tournament: Tournament) -> None:
    """Makes everybody who is still in the tournament check in again."""
    still_in = tournament.entries.filter(status__in=[Entry.Status.CHECKED_IN, Entry.Status.DROPPED], cut_after=None)
    still_in.update(status=Entry.Status.REGISTERED)
    tournament.entries.update(checked_in_at=None)


def mark_cut(tournament: Tournament) -> None:
    """Records the current round as the last one of every ranked player who is no longer checked in."""
    still_in = tournament.entries.filter(ranked=True, cut_after=None)
    still_in.filter(status=Entry.Status.REGISTERED).update(status=Entry.Status.ELIMINATED)
    still_in.exclude(status=Entry.Status.CHECKED_IN).update(cut_after=tournament.round_number)


def leave_out_those_playing_elsewhere(tournament: Tournament) -> None:
    """Before a round, checks out the players who are playing in another tournament. They may check in again later."""
    if connection.features.has_select_for_update:
        # If two tournaments start at once, the second waits here, then sees whom the first has paired.
        users = User.objects.filter(pk__in=_present(tournament).values("user"))
        list(users.order_by("pk").select_for_update(no_key=True).values_list("pk"))
    if user_ids := values_of(playing_elsewhere(tournament), "user"):
        left_out = tournament.entries.filter(user__in=user_ids)
        left_out.filter(status=Entry.Status.CHECKED_IN).update(status=Entry.Status.REGISTERED)
        left_out.update(checked_in_at=None)
        log_about(tournament, Notice.Kind.PLAYS_ELSEWHERE, user_ids)


def log_about(tournament: Tournament, kind: Notice.Kind, user_ids: Iterable[int]) -> None:
    Notice.objects.bulk_create(Notice(tournament=tournament, kind=kind, player_id=user_id) for user_id in user_ids)


def lock_seats_elsewhere(tournament: Tournament, user_ids: Iterable[int]) -> None:
    """Stops these players from taking back a seat in another tournament, from which they withdrew."""
    others = Tournament.objects.filter(status=Tournament.Status.RUNNING).exclude(id=tournament.id)
    if not others.exists():  # the usual case, and a much cheaper query
        return
    seats = Seat.objects.filter(
        user__in=user_ids,
        table__round_table__round__tournament__in=others,
        table__status=Table.Status.PLAYING,
        locked=False,
    )
    for table_id, number in list(seats.values_list("table", "number")):
        with suppress(Damaged):  # nobody can play at that table, and it must not block this tournament
            directing.put_on_auto_play(table_id, number, locked=True)


def fill_unclaimed_places(tournament: Tournament) -> None:
    """At the start, gives the places of those who did not check in to waiting players who did."""
    if tournament.max_players is not None:
        free = tournament.max_players - checked_in(tournament).count()
        promoted = _waiting_list(tournament).exclude(checked_in_at=None)[:free]
        Entry.objects.filter(pk__in=promoted.values("pk")).update(status=Entry.Status.CHECKED_IN)


def entry_of(tournament: Tournament, user: User) -> Entry | None:
    return tournament.entries.filter(user=user).first()


def seat_of(tournament: Tournament, user: User) -> Seat | None:
    """Returns the seat in which the user is playing in this tournament now, or None."""
    playing = Seat.objects.filter(
        user=user, table__status=Table.Status.PLAYING, table__round_table__round__tournament=tournament
    )
    return next(iter(playing.order_by()), None)


def playing_elsewhere(tournament: Tournament) -> QuerySet[Entry]:
    """Returns the entries of those who have checked in here, but are playing in another tournament."""
    to_come, seated = _places_elsewhere(tournament)
    return _present(tournament).filter(Q(user__in=to_come.values("user")) | Q(user__in=seated.values("user")))


def is_playing_elsewhere(tournament: Tournament, user_id: int) -> bool:
    return any(places.filter(user=user_id).exists() for places in _places_elsewhere(tournament))


def checked_in(tournament: Tournament) -> QuerySet[Entry]:
    return tournament.entries.filter(status=Entry.Status.CHECKED_IN)


def places_taken(tournament: Tournament) -> int:
    return _with_a_place(tournament).count()


def require_not_started(tournament: Tournament) -> None:
    require_not_over(tournament)
    if tournament.status != Tournament.Status.SCHEDULED:
        raise Conflict("already_started", _("This tournament has already started."))


def require_not_over(tournament: Tournament) -> None:
    if tournament.is_over:
        raise Conflict("tournament_over", _("This tournament is over."))


def require_not_cut(entry: Entry) -> None:
    if entry.cut_after is not None:
        raise Conflict("eliminated", _("An eliminated player cannot come back."))


def require_not_playing_elsewhere(tournament: Tournament, user: User) -> None:
    if is_playing_elsewhere(tournament, user.pk):
        message = _("Nobody can play in two tournaments at once. Finish the other one, or withdraw from it, first.")
        raise Conflict("in_another_tournament", message)


def _enter(tournament: Tournament, user: User, *, present: bool) -> Entry:
    access.require_club_member(tournament, user)
    require_not_over(tournament)
    entry = entry_of(tournament, user) or Entry(tournament=tournament, user=user, status=Entry.Status.WITHDRAWN)
    require_not_cut(entry)
    if not (tournament.takes_entries or entry.ranked):
        raise Conflict("entry_closed", _("It is too late to enter this tournament."))
    if present and tournament.status == Tournament.Status.RUNNING:
        require_not_playing_elsewhere(tournament, user)
    entry.withdrawn_by_organiser = False
    has_place = _free_places(tournament) != 0 or _with_a_place(tournament).filter(user=user).exists()
    if entry.status in _OUT:
        entry.registered_at, entry.checked_in_at = timezone.now(), None
    if present:
        entry.checked_in_at = timezone.now()
    if has_place:
        entry.status = Entry.Status.CHECKED_IN if entry.checked_in_at else Entry.Status.REGISTERED
    else:
        entry.status = Entry.Status.WAITING
    entry.save()
    return entry


def _with_a_place(tournament: Tournament) -> QuerySet[Entry]:
    """A player who has only registered holds a place until the start, and after it only if they play in a league."""
    present, registered = Q(status=Entry.Status.CHECKED_IN), Q(status=Entry.Status.REGISTERED)
    if tournament.status == Tournament.Status.SCHEDULED:
        return tournament.entries.filter(present | registered)
    if tournament.round_dates or tournament.check_in_from:
        return tournament.entries.filter(present | registered & Q(ranked=True))
    return checked_in(tournament)


def _free_places(tournament: Tournament) -> int | None:
    """Returns None if there is no limit."""
    if tournament.max_players is None:
        return None
    return max(0, tournament.max_players - places_taken(tournament))


def _present(tournament: Tournament) -> QuerySet[Entry]:
    return tournament.entries.exclude(checked_in_at=None).exclude(status__in=_OUT)


def _waiting_list(tournament: Tournament) -> QuerySet[Entry]:
    return tournament.entries.filter(status=Entry.Status.WAITING).order_by("registered_at", "pk")


def _places_elsewhere(tournament: Tournament) -> tuple[QuerySet[Entry], QuerySet[Seat]]:
    """Returns the entries that will lead to a seat in another tournament, and the seats in which people play now.

    Real cards keep nobody from anything. Nor does a tournament that waits for its organiser or for another day.
    """
    others = Tournament.objects.filter(status=Tournament.Status.RUNNING, venue=Tournament.Venue.ONLINE)
    others = others.none() if tournament.is_cards else others.exclude(id=tournament.id)
    going_on = others.filter(awaits_organiser=False, check_in_from=None)
    with_tables_to_open = going_on.filter(Q(round_number__lt=F("round_count")) | Q(is_opening=True))
    to_come = Entry.objects.filter(tournament__in=with_tables_to_open, status=Entry.Status.CHECKED_IN, ranked=True)
    seated = Seat.objects.filter(
        table__round_table__round__tournament__in=others, table__status=Table.Status.PLAYING, user__isnull=False
    )
    withdrawn = Entry.objects.filter(
        tournament=OuterRef("table__round_table__round__tournament"),
        user=OuterRef("user"),
        status=Entry.Status.WITHDRAWN,
    )
    return to_come, seated.filter(~Exists(withdrawn))


def _require_free_to_enter(tournament: Tournament, user: User) -> None:
    require_not_over(tournament)
    lock_active(user)
    if tournament.entries.filter(user=user, withdrawn_by_organiser=True).exists():
        message = _("An organiser withdrew you. Only an organiser can check you in again.")
        raise Conflict("withdrawn_by_organiser", message)
