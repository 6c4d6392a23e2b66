"""Slips: printed one-time codes that log in to the accounts that a roster created. Only a code's digest is stored."""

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
from accounts.common import codes
from accounts.common.errors import Conflict, Missing
from accounts.common.limits import limit_guesses
from accounts.models import User
from accounts.selectors import lock_account, user_or_none
from accounts.services import logins

# The most slips in one request. Each QR code takes several milliseconds to draw.
MAX_AT_ONCE = 240
_RETRY_SECONDS = 3600


class Slip(NamedTuple):
    entry: RosterEntry
    code: str


def entries_of(club: Club) -> QuerySet[RosterEntry]:
    """The roster entries of the people who are still members."""
    return club.roster.filter(user__memberships__club=club).select_related("user").order_by("pk")


def unused(club: Club) -> QuerySet[RosterEntry]:
    """The entries that have a slip which still works."""
    return _without_password(club).filter(claimed_at=None).exclude(slip_digest="")


def unprinted(club: Club) -> QuerySet[RosterEntry]:
    """The entries that have no slip and have never logged in. Others get a slip only when it is asked for by name."""
    return _without_password(club).filter(slip_digest="", claimed_at=None, user__last_login=None)


def issue(club: Club, by: User, user_ids: Collection[int] | None = None) -> list[Slip]:
    """Issues slips for these users, which voids their earlier slips. By default, issues the next `unprinted` batch."""
    with locked(club):
        selectors.require_staff(club, by)
        entries = list(unprinted(club)[:MAX_AT_ONCE]) if user_ids is None else _entries_of_users(club, user_ids)
        slips = [Slip(entry, codes.generate()) for entry in entries]
        for entry, code in slips:
            entry.slip_digest = codes.digest(code)
            entry.slip_issuer, entry.claimed_at = by, None
        RosterEntry.objects.bulk_update(entries, ["slip_digest", "slip_issuer", "claimed_at"])
    return slips


def still_unused(club: Club, issued: Collection[str]) -> list[Slip]:
    """The slips among these codes that still work. It is used to show a printed sheet again."""
    by_digest = {codes.digest(code): code for code in issued}
    return [Slip(entry, by_digest[entry.slip_digest]) for entry in unused(club).filter(slip_digest__in=by_digest)]


def void_all(club: Club, by: User) -> None:
    """Voids every unused slip, for example because the printed sheets were lost."""
    with locked(club):
        selectors.require_staff(club, by)
        club.roster.filter(claimed_at=None).update(slip_digest="")


def look_up(request: HttpRequest, code: str) -> RosterEntry:
    """Finds whose slip this is, used or not, without using it. Wrong codes are rate-limited."""
    with limit_guesses(request, "club_slip"):
        return _entry_with_code(code)


def redeem(request: HttpRequest, code: str) -> RosterEntry:
    """Uses the slip, and logs out everyone who was in its account. The caller then logs `entry.user` in."""
    club = look_up(request, code).club
    with locked(club):
        entry = _entry_with_code(code)  # it may have been used or voided while we waited for the lock
        entry.user = lock_account(entry.user_id)  # its owner may be setting a password right now
        require_usable(request, entry)
        if entry.claimed_at is None:
            entry.claimed_at = timezone.now()
            entry.save(update_fields=["claimed_at"])
            logins.hand_over(
                entry.user, issuer_id=entry.slip_issuer_id, hide_cards=_may_be_someone_else(request, entry)
            )
            if retry_key := _retry_key(request, entry):
                cache.set(retry_key, True, _RETRY_SECONDS)
    return entry


def require_usable(request: HttpRequest, entry: RosterEntry) -> None:
    """Refuses a used slip, except in the browser that used it and never got our response."""
    may_have_a_slip = _without_password(entry.club).filter(pk=entry.pk).exists()
    retry_key = _retry_key(request, entry)
    if entry.claimed_at and not (may_have_a_slip and retry_key and cache.get(retry_key)):
        message = _(
            "This slip has been used. Open the site in the app or browser that scanned it, "
            "or log in with the password that you set. If you cannot, ask an organiser for a new slip."
        )
        raise Conflict("slip_used", message)
    if not may_have_a_slip:
        raise _invalid_slip()


def _without_password(club: Club) -> QuerySet[RosterEntry]:
    """The entries that may have a slip. Once a person sets a password, no slip can open their account."""
    return entries_of(club).filter(user__is_guest=True, user__is_active=True)


def _entry_with_code(code: str) -> RosterEntry:
    entry = RosterEntry.objects.filter(slip_digest=codes.digest(code)).select_related("club", "user").first()
    if entry is None:
        raise _invalid_slip()
    return entry


def _entries_of_users(club: Club, user_ids: Collection[int]) -> list[RosterEntry]:
    entries = list(_without_password(club).filter(user__in=user_ids))
    if len(entries) < len(set(user_ids)):
        message = _("A slip can be printed only for someone on this club’s roster who has not set a password.")
        raise Conflict("slip_not_allowed", message)
    return entries


def _may_be_someone_else(request: HttpRequest, entry: RosterEntry) -> bool:
    """True if the account has been used before, or if the slip's issuer is the one using it.

    Otherwise this is a person's first scan. A latecomer's first hand may already be dealt, and they need to see it.
    """
    sender = user_or_none(request)
    return entry.user.last_login is not None or (sender is not None and sender.pk == entry.slip_issuer_id)


def _retry_key(request: HttpRequest, entry: RosterEntry) -> str | None:
    """The cache key that lets this browser scan its slip again after a lost response.

    Logging in replaces the CSRF cookie, so a browser that still has the old cookie never got our response. The
    idempotency middleware cannot cover this case: a new scan opens a new page, whose form has a new key.
    """
    cookie = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
    return f"slip-browser:{entry.slip_digest}:{sha256(cookie.encode()).hexdigest()}" if cookie else None


def _invalid_slip() -> Missing:
    return Missing("invalid_slip", _("This slip is mistyped or no longer valid. Ask an organiser for a new one."))
