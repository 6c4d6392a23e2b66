from typing import Any

from django.db.models import Exists, OuterRef, Q
from django.dispatch import receiver
from django.utils.translation import gettext

from accounts.clubs.models import Club
from accounts.clubs.signals import club_closing, member_left
from accounts.models import User
from accounts.signals import account_barred
from tables.live.table import LiveTable
from tables.signals import finding_calls, hand_settled, table_finished
from tournaments.models import Entry, RoundTable, Tournament
from tournaments.services import entries, rulings, schedule


@receiver([hand_settled, table_finished])
def _look_at_the_round(live: LiveTable, **_: Any) -> None:
    """Only for promptness: the sweep would notice too."""
    if live.script:
        for tournament_id in RoundTable.objects.filter(table=live.table).values_list("round__tournament", flat=True):
            schedule.queue(tournament_id)


@receiver(member_left)
def _withdraw_from_club_events(club: Club, user: User, **_: Any) -> None:
    entries.withdraw_from_all(club.tournaments.all(), user)


@receiver(account_barred)
def _withdraw_the_barred(user: User, **_: Any) -> None:
    entries.withdraw_barred(user)


@receiver(club_closing)
def _wind_up_events(club: Club, by: User, **_: Any) -> None:
    """One that is running plays on to its end. Nobody could resume it later, so it must not stay paused."""
    reason = gettext("The club has closed.")
    for tournament in club.tournaments.filter(finished_at=None).order_by("id"):
        if tournament.status == Tournament.Status.SCHEDULED:
            rulings.cancel(tournament.id, by, reason=reason, end_series=tournament.weekly)
        elif tournament.paused:
            rulings.resume(tournament.id, by, reason=reason)


@receiver(finding_calls)
def _do_not_call_the_withdrawn(user: User, **_: Any) -> Q:
    tournament = OuterRef("round_table__round__tournament")
    return Q(Exists(Entry.objects.filter(user=user, tournament=tournament, status=Entry.Status.WITHDRAWN)))
