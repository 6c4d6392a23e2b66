"""An admin or an organiser who makes a code for somebody's account could use it too. It shows them no card in play."""

from typing import Any

from django.db.models import Exists, Max, OuterRef, Q
from django.dispatch import receiver
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.signals import account_handed_over
from accounts.site.errors import Conflict
from tables.models import Hand, Table
from tables.services.live import LiveTable


class HandWithheld(Conflict):
    def __init__(self, message: str) -> None:
        super().__init__("hand_withheld", message)

    @property
    def headers(self) -> dict[str, str]:
        return {"Refresh": "5"}  # so the page turns into the table by itself


def require_own_cards(live: LiveTable, user: User) -> None:
    """For someone with a seat here. It costs no query."""
    hand = live.hand
    if hand is None or live.table.id not in user.withheld_deals:
        return
    last_withheld = user.withheld_deals[live.table.id]
    if last_withheld is None and not (live.table.finished_at and hand.released):
        raise HandWithheld(
            _("Whoever gave you your code or slip plays at this table, so your seat is auto-played until it finishes.")
        )
    if hand.deal_number == last_withheld and not hand.released:
        raise HandWithheld(
            _("This hand was dealt before you used your code or slip, so it is auto-played. You join when it is over.")
        )


@receiver(account_handed_over)
def _withhold_deals(user: User, **_: Any) -> None:
    held = Exists(Hand.objects.filter(table=OuterRef("pk"), released=False))
    in_play = Table.objects.filter(Q(status=Table.Status.PLAYING) | held, seats__user=user)
    user.withheld_deals = dict(in_play.values_list("id").annotate(Max("hands__deal_number")))
    if user.code_issuer_id:  # at their own table they would hold two seats from the next deal on
        user.withheld_deals |= dict.fromkeys(
            in_play.filter(seats__user=user.code_issuer_id).values_list("id", flat=True)
        )
    user.save(update_fields=["withheld_deals"])
