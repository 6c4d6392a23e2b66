"""Who may moderate whom. A moderator is not staff, and so has no way into the admin or the site's tournaments."""

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from accounts.site import audit
from accounts.site.errors import Conflict, Forbidden
from accounts.site.transactions import lock_account

audit.NAMES.update(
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


def set_moderator(admin: User, person: User, *, on: bool) -> None:
    if not admin.is_superuser:
        raise Forbidden("beyond_your_role", _("Only an administrator can appoint or remove a moderator."))
    with transaction.atomic():
        current = lock_account(person.pk)
        if on and (current.is_guest or current.is_bot or not current.is_active):
            raise Conflict("cannot_be_moderator", _("A guest, a bot or a barred account cannot be a moderator."))
        if User.objects.filter(pk=person.pk, is_moderator=not on).update(is_moderator=on):
            audit.record(admin, "appoint_moderator" if on else "remove_moderator", person)
    person.is_moderator = on


def _is_staff(user: User) -> bool:
    return user.is_staff or user.is_superuser
