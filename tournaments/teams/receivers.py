"""The teams' part in exporting, deleting and merging an account."""

from typing import Any

from django.db.models import F
from django.dispatch import receiver

from accounts.models import User
from accounts.signals import GuestMerge, MergeStep, account_erasing, account_exporting, guest_merging
from tournaments.models import Entry
from tournaments.teams.models import KeptApart, TeamMember


@receiver(account_exporting)
def _export_teams(user: User, **_: Any) -> dict[str, Any]:
    """Of a group that is kept apart, only the fact is the user's own: the rest is about other people."""
    return {
        "teams": list(TeamMember.objects.filter(user=user).order_by("pk").values("tournament", name=F("team__name"))),
        "kept_apart_in": sorted(set(KeptApart.objects.filter(user=user).values_list("tournament", flat=True))),
    }


@receiver(account_erasing)
def _forget_marks(user: User, **_: Any) -> None:
    """Their place in a team stays, like their scores, so that the team's result does not change."""
    KeptApart.objects.filter(user=user).delete()


@receiver(guest_merging, sender=MergeStep.RESULTS)
def _merge_teams(merge: GuestMerge, **_: Any) -> None:
    """If both have a team in a tournament, the team goes with the entry that was kept. Both may have been."""
    merge.kept_rows[TeamMember] = merge.kept_rows[Entry]
    guests = TeamMember.objects.filter(user=merge.guest).values("tournament")
    accounts = merge.account.tournament_entries.values("tournament")
    TeamMember.objects.filter(user=merge.account, tournament__in=guests).exclude(tournament__in=accounts).delete()
