"""What sanctions mean for a person, and who may moderate whom."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.common.errors import Conflict, Forbidden, InvalidField
from accounts.models import Sanction, User
from accounts.selectors import lock_account
from accounts.site.services import NAMES

# WAS: What sanctions mean for the person under them.
# WAS: A suspension or a ban clears `User.is_active`, which sessions, tokens and sockets all heed without a further
# WAS: query.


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


# WAS: Who may moderate whom. A moderator is not staff, and so has no way into the admin or the site's tournaments.


NAMES.update(
    {
        "appoint_moderator": gettext_lazy("Appointed a moderator"),
        "remove_moderator": gettext_lazy("Removed a moderator"),
    }
)


def _may_moderate(user: User) -> bool:
    return user.is_active and (user.is_moderator or _is_staff(user))


def require_moderator(user: User) -> None:
    if not _may_moderate(user):
        raise Forbidden("not_a_moderator", _("Only moderators can do that."))


def ban_on_judging(moderator: User, person: User) -> Forbidden | None:
    if person.pk == moderator.pk:
        return Forbidden("beyond_your_role", _("You cannot moderate yourself."))
    if _is_staff(person):
        return Forbidden("beyond_your_role", _("Staff cannot be sanctioned while they are staff."))
    if person.is_moderator and not _is_staff(moderator):
        return Forbidden("beyond_your_role", _("Only staff can sanction a moderator."))
    return None


def require_power_over(moderator: User, person: User) -> None:
    require_moderator(moderator)
    if ban := ban_on_judging(moderator, person):
        raise ban


def _is_staff(user: User) -> bool:
    return user.is_staff or user.is_superuser
