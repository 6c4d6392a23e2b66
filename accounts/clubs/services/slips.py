"""One-use log-in slips for the accounts that a roster created. Only a digest of each code is kept."""

from collections.abc import Collection
from hashlib import sha256
from typing import NamedTuple

from django.conf import settings
from django.core.cache import cache
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.clubs import selectors
from accounts.clubs.models import Club, RosterEntry
from accounts.clubs.services.clubs import locked
from accounts.common import codes as common_codes
from accounts.common.errors import Conflict, Missing
from accounts.common.limits import guessing
from accounts.models import User
from accounts.selectors import lock_account
from accounts.services import logins

# Drawing a QR code takes some milliseconds, and a request should not take a minute.
MAX_AT_ONCE = 240
_RETRY_SECONDS = 3600


class Slip(NamedTuple):
    entry: RosterEntry
    code: str


def entries_of(club: Club) -> QuerySet[RosterEntry]:
    """The roster, less those who are no longer members."""
    return club.roster.filter(user__memberships__club=club).select_related("user").order_by("pk")


def _without_password(club: Club) -> QuerySet[RosterEntry]:
    """Those who may have a slip. Setting a password makes the account its holder's alone."""
    return entries_of(club).filter(user__is_guest=True, user__is_active=True)


def unused(club: Club) -> QuerySet[RosterEntry]:
    """Those who have a slip that still works."""
    return _without_password(club).filter(claimed_at=None).exclude(slip_digest="")


def unprinted(club: Club) -> QuerySet[RosterEntry]:
    """Those who have no slip and have never logged in. Anybody else gets one only by name."""
    return _without_password(club).filter(slip_digest="", claimed_at=None, user__last_login=None)


def issue(club: Club, by: User, user_ids: Collection[int] | None = None) -> list[Slip]:
    """For the people named, whose earlier slips become void; or else for the next of those who have none."""
    with locked(club):
        selectors.require_staff(club, by)
        entries = list(unprinted(club)[:MAX_AT_ONCE]) if user_ids is None else _chosen(club, user_ids)
        slips = [Slip(entry, common_codes.generate()) for entry in entries]
        for entry, code in slips:
            entry.slip_digest = common_codes.digest(code)
            entry.slip_issuer, entry.claimed_at = by, None
        RosterEntry.objects.bulk_update(entries, ["slip_digest", "slip_issuer", "claimed_at"])
    return slips


def still_unused(club: Club, codes: Collection[str]) -> list[Slip]:
    """The slips with these codes that still work, for showing a sheet again."""
    by_digest = {common_codes.digest(code): code for code in codes}
    return [Slip(entry, by_digest[entry.slip_digest]) for entry in unused(club).filter(slip_digest__in=by_digest)]


def void_all(club: Club, by: User) -> None:
    """For when the sheets are lost. Everyone who has not used theirs then needs a new slip."""
    with locked(club):
        selectors.require_staff(club, by)
        club.roster.filter(claimed_at=None).update(slip_digest="")


def _holder_of(code: str) -> RosterEntry:
    """Whose slip this is, used or not. Changes nothing."""
    entry = RosterEntry.objects.filter(slip_digest=common_codes.digest(code)).select_related("club", "user").first()
    if entry is None:
        raise _invalid()
    return entry


def look_up(request: HttpRequest, code: str) -> RosterEntry:
    """`_holder_of`, for a code that may be a guess."""
    with guessing(request, "club_slip"):
        return _holder_of(code)


def redeem(request: HttpRequest, code: str) -> RosterEntry:
    """Claims the account, and logs out whoever was in it. The caller logs its user in."""
    club = look_up(request, code).club
    with locked(club):
        entry = _holder_of(code)  # again: it may have been used or voided while we waited
        entry.user = lock_account(entry.user_id)  # or they may be setting a password
        require_usable(request, entry)
        if entry.claimed_at is None:
            entry.claimed_at = timezone.now()
            entry.save(update_fields=["claimed_at"])
            logins.hand_over(entry.user, issuer_id=entry.slip_issuer_id)
            if browser := _browser_key(request, entry):
                cache.set(browser, True, _RETRY_SECONDS)
    return entry


def require_usable(request: HttpRequest, entry: RosterEntry) -> None:
    """A used slip works again only in the browser that used it, and only if our answer never reached that."""
    may_have_a_slip = _without_password(entry.club).filter(pk=entry.pk).exists()
    browser = _browser_key(request, entry)
    if entry.claimed_at and not (may_have_a_slip and browser and cache.get(browser)):
        message = _(
            "This slip has been used. Open the site in the app or browser that scanned it, "
            "or log in with the password that you set. If you cannot, ask an organiser for a new slip."
        )
        raise Conflict("slip_used", message)
    if not may_have_a_slip:
        raise _invalid()


def _browser_key(request: HttpRequest, entry: RosterEntry) -> str | None:
    """Logging in replaces the CSRF cookie, so a browser that still has the old one never got our answer."""
    cookie = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
    return f"slip-browser:{entry.slip_digest}:{sha256(cookie.encode()).hexdigest()}" if cookie else None


def _chosen(club: Club, user_ids: Collection[int]) -> list[RosterEntry]:
    entries = list(_without_password(club).filter(user__in=user_ids))
    if len(entries) < len(set(user_ids)):
        message = _("A slip can be printed only for someone on this club’s roster who has not set a password.")
        raise Conflict("slip_not_allowed", message)
    return entries


def _invalid() -> Missing:
    return Missing("invalid_slip", _("This slip is mistyped or no longer valid. Ask an organiser for a new one."))
