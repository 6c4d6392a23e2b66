"""Imposing, lifting and enforcing sanctions, and appointing moderators.

A suspension or a ban clears `User.is_active`. Sessions, tokens and sockets already check that, so it costs no
extra query.
"""

import secrets
from datetime import datetime, timedelta
from typing import Final

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts import names
from accounts.common import text
from accounts.common.errors import Conflict, Forbidden, InvalidField
from accounts.common.probes import Probe
from accounts.models import MAX_REASON, Sanction, User
from accounts.sanctions import selectors
from accounts.selectors import is_forgotten, lock_account
from accounts.signals import account_barred
from accounts.site.services import ACTION_LABELS, write_audit_log

ACTION_LABELS.update(
    {
        "impose_mute": gettext_lazy("Muted a player"),
        "impose_rename": gettext_lazy("Renamed a player"),
        "impose_suspension": gettext_lazy("Suspended a player"),
        "impose_ban": gettext_lazy("Banned a player"),
        "lift_sanction": gettext_lazy("Lifted a sanction"),
        "appoint_moderator": gettext_lazy("Appointed a moderator"),
        "remove_moderator": gettext_lazy("Removed a moderator"),
    }
)


@transaction.atomic
def impose(
    moderator: User, person: User, kind: str, reason: str, *, lasting: timedelta | None = None, display_name: str = ""
) -> Sanction:
    """Imposes a sanction, which replaces any other of the same kind. Without `lasting`, it applies until lifted."""
    person = lock_account(person.pk)
    if person.merged_into_id:  # a merged guest: sanction the account that they logged in to
        person = lock_account(person.merged_into_id)
    selectors.require_may_moderate(moderator, person)
    if is_forgotten(person) or (person.erased_at and kind == Sanction.Kind.RENAME):
        raise Conflict("account_deleted", _("This account has been deleted."))
    sanction = Sanction(user=person, kind=kind, reason=_clean_reason(reason), imposed_by=moderator)
    if kind == Sanction.Kind.SUSPENSION and lasting is None:
        raise InvalidField("lasting", "end_required", _("A suspension needs an end. For good, choose a ban."))
    if lasting is not None:
        sanction.until = sanction.imposed_at + lasting
    if kind == Sanction.Kind.RENAME:
        sanction.former_name = person.display_name
        sanction.given_name = names.clean_display_name(display_name) or neutral_name()
    person.sanctions.in_force().filter(kind=kind).update(ended_at=sanction.imposed_at)
    sanction.save()
    write_audit_log(moderator, f"impose_{kind}", person, reason=sanction.reason, until=sanction.until)
    _enforce(sanction, person)
    return sanction


@transaction.atomic
def lift(moderator: User, sanction: Sanction) -> None:
    """Lifting twice changes nothing. A renamed user keeps the given name, but may now change it."""
    person = lock_account(sanction.user_id)
    selectors.require_may_moderate(moderator, person)
    if person.sanctions.in_force().filter(pk=sanction.pk).update(ended_at=timezone.now()):
        write_audit_log(moderator, "lift_sanction", person, kind=sanction.kind, reason=sanction.reason)
        if sanction.kind in Sanction.BARRING:
            _reactivate_unless_barred(person)


def set_moderator(admin: User, person: User, *, on: bool) -> None:
    if not admin.is_superuser:
        raise Forbidden("beyond_your_role", _("Only an administrator can appoint or remove a moderator."))
    with transaction.atomic():
        current = lock_account(person.pk)
        if on and (current.is_guest or current.is_bot or not current.is_active):
            raise Conflict("cannot_be_moderator", _("A guest, a bot or a barred account cannot be a moderator."))
        if User.objects.filter(pk=person.pk, is_moderator=not on).update(is_moderator=on):
            write_audit_log(admin, "appoint_moderator" if on else "remove_moderator", person)
    person.is_moderator = on


def require_not_barred(user: User) -> None:
    """Raises `Barred` if the user is barred, and reactivates them if their suspension has expired.

    The error gives the moderator's reason, so call this only after the user has proved who they are.
    """
    if user.is_active:
        return
    if sanction := user.sanctions.barring().in_force().first():
        raise selectors.Barred(sanction)
    _end_expired_suspensions_of(user.pk)
    user.refresh_from_db(fields=["is_active"])


def lock_active(user: User) -> User:
    """Locks the account and returns its current row, or refuses if it has just been barred or deleted.

    Call it in the transaction that gives a user a seat, an entry, a token or a name. If a concurrent ban or deletion
    gets the lock first, the request is refused. If it gets the lock second, it sees what the request has stored.
    """
    current = lock_account(user.pk)
    if not current.erased_at:
        require_not_barred(current)
    if not current.is_active:  # deleted, or a guest who has been merged into another account
        raise Conflict("account_deleted", _("This account has been deleted."))
    return current


def end_expired_suspensions() -> None:
    """Ends the suspensions that have expired, and reactivates their users."""
    for user_id in set(_expired_suspensions(timezone.now()).values_list("user", flat=True)):
        _end_expired_suspensions_of(user_id)


def _enforce(sanction: Sanction, person: User) -> None:
    """A mute needs nothing here, because it is checked each time the user writes something."""
    if sanction.kind == Sanction.Kind.RENAME:
        person.display_name = sanction.given_name
        person.save(update_fields=["display_name"])
    elif sanction.kind in Sanction.BARRING:
        person.is_active = False
        person.socket_epoch += 1  # their sockets close even if the sanction is lifted at once
        person.save(update_fields=["is_active", "socket_epoch"])
        transaction.on_commit(lambda: account_barred.send_robust(User, user=person))


def _clean_reason(typed: str) -> str:
    reason = text.printable_line(typed)
    if not 0 < len(reason) <= MAX_REASON:
        message = _("Give a reason, in at most %(most)d characters.") % {"most": MAX_REASON}
        raise InvalidField("reason", "invalid_reason", message)
    return reason


def neutral_name() -> str:
    with translation.override(settings.LANGUAGE_CODE):
        return _("Player %(number)s") % {"number": 1000 + secrets.randbelow(9000)}


def _expired_suspensions(now: datetime) -> QuerySet[Sanction]:
    return Sanction.objects.barring().filter(ended_at=None, until__lte=now)


has_any_suspension_expired: Final = Probe(_expired_suspensions)


@transaction.atomic
def _end_expired_suspensions_of(user_id: int) -> None:
    user = lock_account(user_id)
    if _expired_suspensions(timezone.now()).filter(user=user).update(ended_at=timezone.now()):
        _reactivate_unless_barred(user)


def _reactivate_unless_barred(user: User) -> None:
    """Reactivates the user, unless they are deleted or under another suspension or ban. Their row must be locked."""
    if user.erased_at is None and not user.sanctions.barring().in_force().exists():
        User.objects.filter(pk=user.pk).update(is_active=True)
