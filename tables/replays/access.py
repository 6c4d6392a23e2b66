"""Who may see a finished hand. A `user` here may be a stranger."""

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.clubs.access import clubs_of, is_member
from accounts.models import User
from accounts.site.errors import Forbidden, Missing
from tables.models import Hand, Seat, Table


def _may_enter(table: Table, user: User | None) -> bool:
    """For someone who has the table's id, which is all that a table outside a club asks for."""
    if table.club_id is None:
        return True
    return user is not None and (is_member(table.club_id, user) or table.seats.filter(user=user).exists())


def table_for(table_id: str, user: User | None) -> Table:
    # PostgreSQL would raise on a NUL.
    table = Table.objects.filter(id=table_id).first() if table_id.isalnum() else None
    if table is None:
        raise Missing("no_such_table", _("There is no such table."))
    if not _may_enter(table, user):
        raise Forbidden("members_only", _("This table is for the members of its club."))
    return table


def released_hands(table: Table) -> QuerySet[Hand]:
    return table.hands.filter(released=True).order_by("deal_number")


def released_hand(table_id: str, deal_number: int, user: User | None) -> Hand:
    """A hand that is in play or held back is answered like one that was never dealt."""
    hand = released_hands(table_for(table_id, user)).filter(deal_number=deal_number).first()
    if hand is None:
        raise Missing("no_such_hand", _("This hand has no replay yet."))
    return hand


def listed_for(user: User | None) -> QuerySet[Hand]:
    """The hands that a list may link to for this reader. A link holds the table's id, which opens a private table."""
    allowed = Q(table__club=None) & (Q(table__visibility=Table.Visibility.PUBLIC) | Q(table__script__isnull=False))
    if user is not None:
        allowed |= Q(table__club__in=clubs_of(user)) | Q(
            Exists(Seat.objects.filter(table=OuterRef("table"), user=user))
        )
    return Hand.objects.filter(allowed, released=True)


def seat_in(hand: Hand, user: User | None) -> int | None:
    if user is None:
        return None
    return next((seat for seat, player in enumerate(hand.players) if player["user"] == str(user.pk)), None)


def chosen_seat(hand: Hand, typed: str, default_for: User | None) -> int:
    """A link that was mangled on its way still opens the hand, from that person's seat or else the first."""
    return {str(seat): seat for seat in range(len(hand.players))}.get(typed, seat_in(hand, default_for) or 0)


def replay_url(hand: Hand) -> str:
    return reverse("replays:replay", args=[hand.table_id, hand.deal_number])
