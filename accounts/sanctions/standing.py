"""What sanctions mean for the person under them.

A suspension or a ban clears `User.is_active`, which sessions, tokens and sockets all heed without a further query.
"""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Sanction, User
from accounts.site.errors import Conflict, Forbidden
from accounts.site.fields import InvalidField
from accounts.site.transactions import lock_account


class Barred(Forbidden):
    def __init__(self, sanction: Sanction) -> None:
        super().__init__("banned" if sanction.kind == Sanction.Kind.BAN else "suspended", sanction.explanation)
        self.user = sanction.user


def require_admission(user: User) -> None:
    """Tells someone who has proved who they are why they are kept out, or lets them in if their time is served."""
    if user.is_active:
        return
    if sanction := user.sanctions.barring().in_force().first():
        raise Barred(sanction)
    _end_served(user.pk)
    user.refresh_from_db(fields=["is_active"])


def lock_active(user: User) -> User:
    """Locks the account and returns its current row, or refuses if it has just been barred or deleted.

    Call it in the transaction that gives a person a seat, a place, a token or a name. A ban or a deletion then either
    comes first and refuses the request, or comes second and finds what the request stored.
    """
    current = lock_account(user.pk)
    if not current.erased_at:
        require_admission(current)
    if not current.is_active:  # deleted, or a guest who has been merged into another account
        raise Conflict("account_deleted", _("This account has been deleted."))
    return current


def ban_on_speaking(user: User) -> Forbidden | None:
    sanction = user.sanctions.in_force().exclude(kind=Sanction.Kind.RENAME).first()
    return Forbidden("muted", sanction.explanation) if sanction else None


def require_given_name(user: User) -> None:
    """While a rename is in force, the person bears the name that it gave them."""
    rename = user.sanctions.in_force().filter(kind=Sanction.Kind.RENAME).first()
    if rename and user.display_name != rename.given_name:
        raise InvalidField("display_name", "name_locked", rename.explanation)


def end_served() -> None:
    for user_id in set(_served().values_list("user", flat=True)):
        _end_served(user_id)


def readmit_if_clear(user: User) -> None:
    """After a suspension or a ban has ended, with the user's row locked."""
    if user.erased_at is None and not user.sanctions.barring().in_force().exists():
        User.objects.filter(pk=user.pk).update(is_active=True)


def _served() -> QuerySet[Sanction]:
    return Sanction.objects.barring().filter(ended_at=None, until__lte=timezone.now())


@transaction.atomic
def _end_served(user_id: int) -> None:
    user = lock_account(user_id)
    if _served().filter(user=user).update(ended_at=timezone.now()):
        readmit_if_clear(user)
