"""The ways into a club: walking in, applying, and being invited."""

import unicodedata

from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.clubs import access
from accounts.clubs.models import CODE_ALPHABET, MAX_NOTE_LENGTH, Application, Club, Membership
from accounts.clubs.services.locking import locked
from accounts.clubs.services.texts import clean_text
from accounts.models import User
from accounts.sanctions.standing import lock_active
from accounts.site.errors import Forbidden, Missing
from accounts.site.guessing import guessing
from accounts.site.transactions import lock_account


def add_member(club: Club, user: User) -> Membership:
    """Asks nobody's leave. Someone who is already a member keeps their role."""
    with locked(club) as current:
        access.require_not_closed(current)
        lock_active(user)
        club.applications.filter(user=user).delete()
        return Membership.objects.get_or_create(club=club, user=user)[0]


def invited_to(request: HttpRequest, typed: str) -> Club:
    """The club of an invitation code, or of a whole link."""
    last_part = unicodedata.normalize("NFKC", typed).partition("?")[0].strip().rstrip("/").rpartition("/")[2]
    code = "".join(letter for letter in last_part.upper() if letter in CODE_ALPHABET)
    return _guess(request, invite_code=code)


def opened_invitation(request: HttpRequest, club_id: str, code: str) -> Club:
    """Opening a link is a guess too, since the id of a findable club is no secret."""
    return _guess(request, pk=club_id, invite_code=code)


def _guess(request: HttpRequest, **fields: str) -> Club:
    with guessing(request, "club_code"):
        club = Club.objects.filter(**fields).first()
        if club is None:
            raise _bad_invitation()
    access.require_not_closed(club)
    return club


def _bad_invitation() -> Missing:
    message = _("This invitation is mistyped or has been replaced. Ask an organiser for the current one.")
    return Missing("invalid_invite_code", message)


def ask_to_join(club: Club, user: User, note: str = "") -> Membership | Application:
    """Joins an open club, and applies to one that admits by approval."""
    note = clean_text("note", note, MAX_NOTE_LENGTH)
    with locked(club) as current:
        if current.is_open or access.is_member(club.pk, user):
            return add_member(club, user)
        _require_findable(current)
        lock_active(user)
        return Application.objects.update_or_create(club=club, user=user, defaults={"note": note})[0]


def _require_findable(club: Club) -> None:
    access.require_not_closed(club)
    if not club.is_findable:
        raise Forbidden("invitation_required", _("This club is by invitation. Ask an organiser for the link."))


def answer(club: Club, by: User, user_id: int, *, approve: bool) -> None:
    with locked(club):
        access.require_staff(club, by)
        application = club.applications.filter(user=user_id).select_related("user").first()
        if application is None:
            raise Missing("no_such_application", _("That application has been answered or withdrawn."))
        application.delete()
        if approve and lock_account(user_id).is_active:
            add_member(club, application.user)
