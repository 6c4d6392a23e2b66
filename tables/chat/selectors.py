"""Where people talk, what each may say there, and who is sent which lines."""

from dataclasses import dataclass

from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.clubs.models import Club
from accounts.clubs.selectors import club_or_missing, require_member
from accounts.common.errors import Forbidden, InvalidField
from accounts.models import User
from accounts.sanctions.selectors import ban_on_speaking
from tables import selectors as tables_selectors
from tables.chat.models import Block, Line, Mute
from tables.live.table import LiveTable
from tables.models import Seat, Table
from tables.selectors import add_visitor, look_up, strangers_among, was_there

# WAS: Where people talk, and what each of them may say there. A contest is a rated or tournament table.


@dataclass(frozen=True)
class Place:
    """A table or a club's lobby, as one person who has been let in finds it."""

    user: User
    table_id: str | None = None
    club_id: str | None = None
    seat: int | None = None
    is_contest: bool = False
    is_among_friends: bool = True
    is_stranger: bool = False  # they have a private room's link, perhaps from a replay, and were never invited
    room_code: str | None = None

    @property
    def lines(self) -> QuerySet[Line]:
        return Line.objects.filter(table=self.table_id) if self.table_id else Line.objects.filter(club=self.club_id)

    def ban_on_speaking(self) -> Forbidden | None:
        if sanction := ban_on_speaking(self.user):
            return sanction
        if self.is_stranger:
            return Forbidden("not_invited", _("This chat is for those who were invited to the room."))
        if self.is_contest and self.seat is None:
            return Forbidden("players_only", _("Only the players can chat at a rated or tournament table."))
        if shut_out([self.user.pk], self.table_id):
            return Forbidden("in_contest", _("This chat is closed to you until your rated or tournament game ends."))
        return None

    def ban_on_typing(self) -> Forbidden | None:
        if self.is_among_friends:
            return None
        return Forbidden("presets_only", _("This table has phrases and emoji only. You can type in a friends’ room."))

    def lock(self) -> None:
        """Makes ids rise in the order of the commits, so that a client that asks for later lines misses none."""
        # A seat stands in for its table, whose own row every move needs.
        first_seat, club = Seat.objects.filter(table=self.table_id, number=0), Club.objects.filter(pk=self.club_id)
        (first_seat if self.table_id else club).select_for_update(no_key=True).get()


def at_table(table_id: str, user: User) -> Place:
    live = tables_selectors.watch(table_id, user)
    seat = live.seat_of(user.pk)
    is_stranger = seat is None and not was_there(live.table, user)
    return Place(
        user,
        table_id=table_id,
        seat=seat.number if seat else None,
        is_contest=_is_contest(live),
        is_among_friends=_is_friends_room(live),
        is_stranger=is_stranger,
        room_code=live.table.code if live.table.is_private and live.table.code else None,
    )


def enter_by_code(request: HttpRequest, place: Place, code: str) -> None:
    """For a friend who opened the room's link too late for it to count as an invitation."""
    table = look_up(request, code)
    if table.id != place.table_id:
        raise InvalidField("code", "invalid_room_code", _("That is the code of another room."))
    add_visitor(table, place.user)


def in_lobby(club_id: str, user: User) -> Place:
    require_member(club_or_missing(club_id), user)
    return Place(user, club_id=club_id)


def shut_out(user_ids: list[int], table_id: str | None) -> set[int]:
    """Those who are playing a contest somewhere else. Any chat but its own could carry word of its cards."""
    contests = Table.objects.filter(Q(rated=True) | Q(script__isnull=False), status=Table.Status.PLAYING)
    seats = Seat.objects.filter(table__in=contests, user__in=user_ids)
    playing = list(seats.values_list("user", "table"))
    return {user for user, _table in playing} - {user for user, table in playing if table == table_id}


def _is_contest(live: LiveTable) -> bool:
    return live.table.rated or live.script is not None


def _is_friends_room(live: LiveTable) -> bool:
    """Somebody opened it and chose whom to invite. A table that the site put together has no host."""
    table = live.table
    return table.host_id is not None and table.visibility != Table.Visibility.PUBLIC and not _is_contest(live)


# WAS: Who is sent which lines. People always get their own.


def history(place: Place) -> QuerySet[Line]:
    lines = place.lines.select_related("author")
    if place.is_stranger or _not_listening([place.user.pk], place.table_id):
        return lines.filter(author=place.user)
    return lines.exclude(author__in=blocks_of(place.user).values("blocked"))


def audience(line: Line, present: list[int]) -> set[int]:
    """Which of these people at its table get a new line, in the same few queries however many they are."""
    blockers = Block.objects.filter(blocked=line.author_id, user__in=present).values_list("user", flat=True)
    strangers = strangers_among(present, line.table) if line.table else set()
    return {*present} - {*blockers} - strangers - _not_listening(present, line.table_id) | {line.author_id}


def has_muted(user: User, table_id: str | None) -> bool:
    """With no table, asks about all chat; and likewise `set_mute`."""
    return Mute.objects.filter(user=user, table=table_id).exists()


def blocks_of(user: User) -> QuerySet[Block]:
    return Block.objects.filter(user=user).select_related("blocked")


def _not_listening(user_ids: list[int], table_id: str | None) -> set[int]:
    mutes = Mute.objects.filter(Q(table=None) | Q(table=table_id), user__in=user_ids)
    return {*mutes.values_list("user", flat=True)} | shut_out(user_ids, table_id)
