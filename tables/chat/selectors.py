"""Chat permissions: who may enter a chat, what they may say there, and which lines they receive.

A *contest* is a rated table or a tournament's table. Its chat is restricted, so that nobody can pass on cards.
"""

from dataclasses import dataclass

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts.clubs.selectors import get_club, require_member
from accounts.common.errors import Forbidden
from accounts.friends.models import Block
from accounts.friends.selectors import blocks_of
from accounts.models import User
from accounts.sanctions.selectors import refusal_to_speak
from tables.chat.models import Line, Mute
from tables.live.table import LiveTable
from tables.models import Seat, Table
from tables.models.table import NO_CLOCK
from tables.selectors import is_outsider, outsiders_among
from tables.services import access


@dataclass(frozen=True)
class Place:
    """One user's view of one chat (a table's, or a club's lobby). The user is already allowed to open it."""

    user: User
    table_id: str | None = None
    club_id: str | None = None
    seat: int | None = None
    is_contest: bool = False
    may_type: bool = True
    is_outsider: bool = False  # has a private room's link (perhaps from a replay), but was never invited
    room_code: str | None = None

    @property
    def lines(self) -> QuerySet[Line]:
        return Line.objects.filter(table=self.table_id) if self.table_id else Line.objects.filter(club=self.club_id)

    def refusal_to_send(self) -> Forbidden | None:
        """Returns the error that explains why the user may not send anything here, or None if they may."""
        if refusal := refusal_to_speak(self.user):
            return refusal
        if self.is_outsider:
            return Forbidden("not_invited", _("This chat is for those who were invited to the room."))
        if self.is_contest and self.seat is None:
            return Forbidden("players_only", _("Only the players can chat at a rated or tournament table."))
        if _in_another_contest([self.user.pk], self.table_id):
            return Forbidden("in_contest", _("This chat is closed to you until your rated or tournament game ends."))
        return None

    def refusal_to_type(self) -> Forbidden | None:
        """Returns the error that explains why the user may send only presets here, or None if they may type."""
        if self.may_type:
            return None
        return Forbidden("presets_only", _("This table has phrases and emoji only. You can type in a friends’ room."))


def at_table(table_id: str, user: User) -> Place:
    live = access.watch(table_id, user)
    seat = live.seat_of(user.pk)
    return Place(
        user,
        table_id=table_id,
        seat=seat.number if seat else None,
        is_contest=_is_contest(live),
        may_type=_is_friends_room(live),
        is_outsider=seat is None and is_outsider(live.table, user),
        room_code=live.table.code if live.table.is_private and live.table.code else None,
    )


def in_lobby(club_id: str, user: User) -> Place:
    require_member(get_club(club_id), user)
    return Place(user, club_id=club_id)


def history(place: Place) -> QuerySet[Line]:
    """Returns the lines that the user may read. Users can always read their own lines."""
    lines = place.lines.select_related("author")
    if place.is_outsider or _not_receiving([place.user.pk], place.table_id):
        return lines.filter(author=place.user)
    return lines.exclude(author__in=blocks_of(place.user).values("blocked"))


def audience(line: Line, present: list[int]) -> set[int]:
    """Returns which of the users at a table receive a new line. The number of queries is constant."""
    blockers = Block.objects.filter(blocked=line.author_id, user__in=present).values_list("user", flat=True)
    outsiders = outsiders_among(present, line.table) if line.table else set()
    return {*present} - {*blockers} - outsiders - _not_receiving(present, line.table_id) | {line.author_id}


def has_muted(user: User, table_id: str | None) -> bool:
    """Whether the user has muted this table, or all chat if `table_id` is None."""
    return Mute.objects.filter(user=user, table=table_id).exists()


def _not_receiving(user_ids: list[int], table_id: str | None) -> set[int]:
    mutes = Mute.objects.filter(Q(table=None) | Q(table=table_id), user__in=user_ids)
    return {*mutes.values_list("user", flat=True)} | _in_another_contest(user_ids, table_id)


def _in_another_contest(user_ids: list[int], table_id: str | None) -> set[int]:
    """Returns those who are playing at another contest. Other chats could tell them about its cards."""
    contests = Table.objects.filter(Q(rated=True) | Q(script__isnull=False), status=Table.Status.PLAYING)
    seats = Seat.objects.filter(table__in=contests.exclude(clock=NO_CLOCK), user__in=user_ids)  # the daily can wait
    playing = list(seats.values_list("user", "table"))
    return {user for user, _table in playing} - {user for user, table in playing if table == table_id}


def _is_contest(live: LiveTable) -> bool:
    return live.table.rated or live.event_plan is not None


def _is_friends_room(live: LiveTable) -> bool:
    """Whether a host opened the table and chose whom to invite. A quick-match table has no host."""
    table = live.table
    return table.host_id is not None and table.visibility != Table.Visibility.PUBLIC and not _is_contest(live)
