"""Inviting a friend to a room, and answering an invitation."""

from datetime import timedelta
from functools import partial
from math import ceil
from typing import Final

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.dispatch import Signal
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.clubs.selectors import is_member
from accounts.common.errors import Conflict, Forbidden, Throttled
from accounts.common.transactions import write_transaction
from accounts.friends.selectors import friendships_of
from accounts.models import User
from accounts.sanctions.services import lock_active
from tables.live.table import LiveTable, current
from tables.models import Seat, Table
from tables.people import selectors
from tables.people.models import Invitation
from tables.selectors import played_last
from tables.services import rooms, seating

_PAUSE_AFTER_DECLINE: Final = timedelta(minutes=2)

# These are sent after the commit.
invitation_sent = Signal()  # with `invitation`
invitations_declined = Signal()  # with `user`, `table_id` and `sender_ids`


def invite(user: User, friend_id: int, table_id: str | None = None) -> Invitation:
    """Invites a friend to a room in which the user sits.

    With no `table_id`, it is the user's newest room with a free seat, or else a new one in their last mode.
    """
    friendship = friendships_of(user).filter(friend=friend_id).first()
    if friendship is None:
        raise Forbidden("not_a_friend", _("You can invite only your friends."))
    with write_transaction():
        lock_active(user)  # so that a second tap finds the room that the first one opened
        _require_no_recent_decline(user, friendship.friend)
        live = current(table_id) if table_id else _own_room(user)
        _require_place_for(friendship.friend, live, user)
        fresh = {"table_id": live.table.id, "sent_at": timezone.now(), "declined_at": None}
        invitation, _new = Invitation.objects.update_or_create(sender=user, recipient=friendship.friend, defaults=fresh)
        transaction.on_commit(partial(invitation_sent.send_robust, Invitation, invitation=invitation))
    return invitation


def accept(user: User, table_id: str) -> LiveTable:
    """Gives the user a seat in a room to which they are invited. Someone who sits there already keeps theirs."""
    is_invited = any(each.table_id == table_id for each in selectors.invitations_to(user))
    if not (is_invited or Seat.objects.filter(table=table_id, user=user).exists()):
        raise Conflict("invitation_ended", _("Too late: that room is full, has started or has closed."))
    try:
        return seating.join(table_id, user)
    finally:  # even if it was refused, or the banner would keep offering it
        with write_transaction():
            Invitation.objects.filter(recipient=user, table=table_id).delete()


def decline(user: User, table_id: str) -> None:
    invitations = Invitation.objects.filter(recipient=user, table=table_id, declined_at=None)
    with write_transaction():
        sender_ids = list(invitations.values_list("sender", flat=True))
        invitations.update(declined_at=timezone.now())
    if sender_ids:
        invitations_declined.send_robust(Invitation, user=user, table_id=table_id, sender_ids=sender_ids)


def _own_room(user: User) -> LiveTable:
    seats = Seat.objects.filter(table=OuterRef("pk"))
    has_room = Exists(seats.filter(user=None, bot="", kept_for=None))
    waiting = Table.objects.filter(Exists(seats.filter(user=user)), has_room, status=Table.Status.WAITING, club=None)
    if table_id := waiting.order_by("-created_at").values_list("id", flat=True).first():
        return current(table_id)
    mode, _level = played_last(user)
    return rooms.open_room(user, rooms.Terms(rules=mode.rules, options=mode.options))


def _require_no_recent_decline(user: User, friend: User) -> None:
    now = timezone.now()
    recent = Invitation.objects.filter(sender=user, recipient=friend, declined_at__gt=now - _PAUSE_AFTER_DECLINE)
    if declined_at := recent.values_list("declined_at", flat=True).first():
        seconds = ceil((declined_at + _PAUSE_AFTER_DECLINE - now).total_seconds())
        message = _("Your friend cannot play just now. Ask again in a little while.")
        raise Throttled("invitation_declined", message, seconds)


def _require_place_for(friend: User, live: LiveTable, user: User) -> None:
    live.own_seat(user)
    if live.seat_of(friend.pk):
        raise Conflict("already_seated", _("That player already sits at this table."))
    if live.table.club_id and not is_member(live.table.club_id, friend):
        raise Forbidden("members_only", _("This table is for the members of its club."))
    if live.removed_until(friend.pk):
        raise Conflict("removed_by_host", _("The host removed this player, who can sit down again in a few minutes."))
    has_place = any(seat.is_empty and seat.kept_for_id in (None, friend.pk) for seat in live.seats)
    if not (has_place and live.table.status == Table.Status.WAITING):
        raise Conflict("table_full", _("Every seat at this table is taken."))
