"""Letting someone in to a table: recording their presence and their visit, and withholding their cards."""

from django.db.models import Exists, Max, OuterRef, Q

from accounts.models import User
from tables.models import Hand, Table


def withhold_deals(user: User) -> None:
    """Hides the user's cards in play, when their account is entered with a code that someone else made.

    The admin or organiser who made the code could have used it themselves, to look at those cards.
    """
    held = Exists(Hand.objects.filter(table=OuterRef("pk"), released=False))
    in_play = Table.objects.filter(Q(status=Table.Status.PLAYING) | held, seats__user=user)
    user.withheld_deals = dict(in_play.values_list("id").annotate(Max("hands__deal_number")))
    if user.code_issuer_id:  # if the code's maker sits at the same table, hide every later deal there too
        user.withheld_deals |= dict.fromkeys(
            in_play.filter(seats__user=user.code_issuer_id).values_list("id", flat=True)
        )
    user.save(update_fields=["withheld_deals"])
