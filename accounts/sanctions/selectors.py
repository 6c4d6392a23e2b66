"""What a sanctioned user may not do, and who may moderate whom.

A moderator is not staff, and so cannot open the admin or run the site's own tournaments.
"""

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.http import HttpRequest
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from accounts.common.errors import Forbidden, InvalidField
from accounts.models import Sanction, User


class Barred(Forbidden):
    """The user is suspended or banned."""

    def __init__(self, sanction: Sanction) -> None:
        super().__init__("banned" if sanction.kind == Sanction.Kind.BAN else "suspended", sanction.explanation)
        self.user = sanction.user


def sanction_barring_session(request: HttpRequest) -> Sanction | None:
    """The suspension or ban of this session's user, if that is the only reason why the session is not logged in."""
    if "Authorization" in request.headers or SESSION_KEY not in request.session or request.user.is_authenticated:
        return None
    sanctions = Sanction.objects.filter(user=request.session.get(SESSION_KEY, 0)).select_related("user")
    sanction = sanctions.barring().in_force().first()
    # Django skips this check for an inactive user. It rejects a session that began under an older password.
    session_hash = request.session.get(HASH_SESSION_KEY, "")
    return sanction if sanction and constant_time_compare(session_hash, sanction.user.get_session_auth_hash()) else None


def require_not_muted(user: User) -> None:
    """Call it before storing any text that the user has typed and other people will read."""
    if refusal := refusal_to_speak(user):
        raise refusal


def refusal_to_speak(user: User) -> Forbidden | None:
    """Why the user may not write to other people, or None if they may."""
    sanction = user.sanctions.in_force().exclude(kind=Sanction.Kind.RENAME).first()
    return Forbidden("muted", sanction.explanation) if sanction else None


def require_given_name(user: User) -> None:
    """Refuses any display name except the one that a moderator gave, while that rename is in force."""
    rename = user.sanctions.in_force().filter(kind=Sanction.Kind.RENAME).first()
    if rename and user.display_name != rename.given_name:
        raise InvalidField("display_name", "name_locked", rename.explanation)


def require_moderator(user: User) -> None:
    if not (user.is_active and (user.is_moderator or _is_staff(user))):
        raise Forbidden("not_a_moderator", _("Only moderators can do that."))


def refusal_to_moderate(moderator: User, person: User) -> Forbidden | None:
    """Why this moderator may not sanction this person, or None if they may."""
    if person.pk == moderator.pk:
        return Forbidden("beyond_your_role", _("You cannot moderate yourself."))
    if _is_staff(person):
        return Forbidden("beyond_your_role", _("Staff cannot be sanctioned while they are staff."))
    if person.is_moderator and not _is_staff(moderator):
        return Forbidden("beyond_your_role", _("Only staff can sanction a moderator."))
    return None


def require_may_moderate(moderator: User, person: User) -> None:
    require_moderator(moderator)
    if refusal := refusal_to_moderate(moderator, person):
        raise refusal


def _is_staff(user: User) -> bool:
    return user.is_staff or user.is_superuser
