from typing import Any

from django.dispatch import receiver

from accounts.clubs.models import Club
from accounts.clubs.signals import member_left
from accounts.models import User
from tables.services.live import LiveTable
from tables.signals import hand_settled, table_finished
from tournaments.models import RoundTable
from tournaments.services import entries, schedule


@receiver([hand_settled, table_finished])
def look_at_the_round(live: LiveTable, **_: Any) -> None:
    """Only for promptness: the sweep would notice too."""
    if live.script:
        for tournament_id in RoundTable.objects.filter(table=live.table).values_list("round__tournament", flat=True):
            schedule.queue(tournament_id)


@receiver(member_left)
def withdraw_from_club_events(club: Club, user: User, **_: Any) -> None:
    entries.withdraw_from_club(club, user)
