"""Letting someone in to a table: recording their presence and their visit, and withholding their cards."""

from django.db.models import Exists, Max, OuterRef, Q

from accounts.common.transactions import write_transaction
from accounts.models import User
from tables.live import presence
from tables.live.table import LiveTable, current
from tables.models import Hand, Table, Visitor
from tables.models.table import NO_CLOCK
from tables.selectors import is_outsider, link_is_an_invitation, require_club_member, require_own_cards


def visit_table(table_id: str, user: User) -> LiveTable:
    """Returns the table if the user may see it. Every request about a table calls this, and counts as presence."""
    live = current(table_id)
    if live.seat_of(user.pk):
        presence.mark_seen(table_id, user.pk)
        require_own_cards(live, user)
    else:
        require_club_member(live, user)
    return live


def watch(table_id: str, user: User) -> LiveTable:
    """Like `visit_table`, and makes a private room's spectator a visitor. For its page, snapshot, socket and chat."""
    live = visit_table(table_id, user)
    if live.table.is_private and live.seat_of(user.pk) is None and link_is_an_invitation(live):
        add_visitor(live.table, user)
    return live


def add_visitor(table: Table, user: User) -> None:
    if is_outsider(table, user):
        with write_transaction():
            Visitor.objects.get_or_create(table=table, user=user)


def withhold_deals(user: User) -> None:
    """Hides the user's cards in play, when their account is entered with a code that someone else made.

    The admin or organiser who made the code could have used it themselves, to look at those cards. A solo table is
    left alone: anybody can see the same cards at a table of their own, and nothing would play the hidden hand.
    """
    held = Exists(Hand.objects.filter(table=OuterRef("pk"), released=False))
    in_play = Table.objects.filter(Q(status=Table.Status.PLAYING) | held, seats__user=user).exclude(clock=NO_CLOCK)
    user.withheld_deals = dict(in_play.values_list("id").annotate(Max("hands__deal_number")))
    if user.code_issuer_id:  # if the code's maker sits at the same table, hide every later deal there too
        user.withheld_deals |= dict.fromkeys(
            in_play.filter(seats__user=user.code_issuer_id).values_list("id", flat=True)
        )
    user.save(update_fields=["withheld_deals"])
