"""One-use log-in slips for the accounts that a roster created. Only a digest of each code is kept."""

from collections.abc import Collection
from typing import NamedTuple

from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import recovery_codes
from accounts.clubs import access
from accounts.clubs.models import Club, RosterEntry
from accounts.clubs.services.locking import locked
from accounts.models import User
from accounts.site.errors import Conflict, Missing
from accounts.site.guessing import guessing

# Drawing a QR code takes some milliseconds, and a request should not take a minute.
MAX_AT_ONCE = 240


class Slip(NamedTuple):
    entry: RosterEntry
    code: str


def entries_of(club: Club) -> QuerySet[RosterEntry]:
    """The roster, less those who are no longer members."""
    return club.roster.filter(user__memberships__club=club).order_by("pk")


def unclaimed(club: Club) -> QuerySet[RosterEntry]:
    # Should an account come by a password or a log-in in some other way, it is somebody's too.
    return entries_of(club).filter(claimed_at=None, user__is_guest=True, user__is_active=True, user__last_login=None)


def unprinted(club: Club) -> QuerySet[RosterEntry]:
    return unclaimed(club).filter(slip_digest="")


def issue(club: Club, by: User, user_ids: Collection[int] | None = None) -> list[Slip]:
    """For the people named, whose earlier slips become void; or else for the next of those who have none."""
    with locked(club):
        access.require_staff(club, by)
        entries = list(unprinted(club)[:MAX_AT_ONCE]) if user_ids is None else _chosen(club, user_ids)
        slips = [Slip(entry, recovery_codes.generate()) for entry in entries]
        for entry, code in slips:
            entry.slip_digest = recovery_codes.digest(code)
            entry.slip_issuer = by
        RosterEntry.objects.bulk_update(entries, ["slip_digest", "slip_issuer"])
    return slips


def void_all(club: Club, by: User) -> None:
    """For when the sheets are lost. Everyone who has not logged in then needs a new slip."""
    with locked(club):
        access.require_staff(club, by)
        club.roster.filter(claimed_at=None).update(slip_digest="")


def _holder_of(code: str) -> RosterEntry:
    """Whose slip this is, used or not. Changes nothing."""
    entry = RosterEntry.objects.filter(slip_digest=recovery_codes.digest(code)).select_related("club", "user").first()
    if entry is None:
        raise _invalid()
    return entry


def look_up(request: HttpRequest, code: str) -> RosterEntry:
    """`_holder_of`, for a code that may be a guess."""
    with guessing(request, "club_slip"):
        return _holder_of(code)


def redeem(request: HttpRequest, code: str) -> RosterEntry:
    """Claims the account. The caller logs its user in."""
    club = look_up(request, code).club
    with locked(club):
        entry = _holder_of(code)  # again: it may have been used or voided while we waited
        require_unused(entry)
        entry.claimed_at = timezone.now()
        entry.save(update_fields=["claimed_at"])
    return entry


def require_unused(entry: RosterEntry) -> None:
    if entry.claimed_at:
        message = _(
            "This slip has been used. Open the site in the app or browser that scanned it, "
            "or log in with the password that you set. If it was not you, tell an organiser."
        )
        raise Conflict("slip_used", message)
    if not unclaimed(entry.club).filter(pk=entry.pk).exists():
        raise _invalid()


def _chosen(club: Club, user_ids: Collection[int]) -> list[RosterEntry]:
    entries = list(unclaimed(club).filter(user__in=user_ids))
    if len(entries) < len(set(user_ids)):
        message = _("A slip can be printed only for someone on this club’s roster who has never logged in.")
        raise Conflict("slip_not_allowed", message)
    return entries


def _invalid() -> Missing:
    return Missing("invalid_slip", _("This slip is mistyped or no longer valid. Ask an organiser for a new one."))
