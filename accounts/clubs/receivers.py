"""The clubs' part in exporting, deleting and merging an account."""

from typing import Any

from django.db.models import F
from django.dispatch import receiver

from accounts.clubs import selectors
from accounts.clubs.models import Announcement, Application, Membership, RosterEntry
from accounts.clubs.services import members
from accounts.models import User
from accounts.signals import (
    DeletionStep,
    GuestMerge,
    MergeStep,
    account_closing,
    account_exporting,
    account_leaving,
    delete_page_opened,
    guest_merging,
)


@receiver(account_exporting)
def _export_clubs(user: User, **_: Any) -> dict[str, Any]:
    return {
        "clubs": list(
            user.memberships.order_by("pk").values("club", "role", "team", "joined_at", name=F("club__name"))
        ),
        "club_applications": list(
            user.club_applications.order_by("pk").values("club", "note", "tournament", "created_at")
        ),
        "club_announcements": list(Announcement.objects.filter(author=user).values("club", "text", "created_at")),
        "club_rosters": list(RosterEntry.objects.filter(user=user).values("club", "name", "identifiers")),
    }


@receiver(delete_page_opened)
def _list_owned_clubs(user: User, **_: Any) -> dict[str, Any]:
    owned = list(selectors.owned_by(user))
    to_hand_over = [club for club in owned if selectors.can_be_handed_over(club)]
    return {"to_hand_over": to_hand_over, "closing": [club for club in owned if club not in to_hand_over]}


@receiver(account_closing)
def _require_clubs_handed_over(user: User, **_: Any) -> None:
    members.require_handed_over(user)


@receiver(account_leaving, sender=DeletionStep.CLUBS)
def _leave_clubs(user: User, **_: Any) -> None:
    members.leave_all(user)


@receiver(guest_merging, sender=MergeStep.CLUBS)
def _delete_needless_applications(merge: GuestMerge, **_: Any) -> None:
    """One of the two may have applied to a club that the other is already in."""
    both = [merge.guest, merge.account]
    Application.objects.filter(user__in=both, club__memberships__user__in=both).delete()


@receiver(guest_merging, sender=MergeStep.CLUBS)
def _keep_teams(merge: GuestMerge, **_: Any) -> None:
    """If both are in a club, the guest's membership goes, and the roster may have named only the guest's team."""
    for club, team in merge.guest.memberships.exclude(team="").values_list("club", "team"):
        Membership.objects.filter(club=club, user=merge.account, team="").update(team=team)
