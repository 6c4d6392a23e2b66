"""What an admin may do to an account. Muting, renaming and banning belong to `tables.moderation`."""

from typing import Final

from django import forms
from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.common.errors import Conflict
from accounts.models import User
from accounts.sanctions.services import set_moderator
from accounts.selectors import lock_account
from accounts.services import recovery
from config.admin.operations import Operation, ReasonForm
from config.me import deletion


class Role(TextChoices):
    PLAYER = "player", pgettext_lazy("site role", "Player")
    MODERATOR = "moderator", pgettext_lazy("site role", "Moderator")
    ADMIN = "admin", pgettext_lazy("site role", "Admin")


class RoleForm(ReasonForm):
    role = forms.ChoiceField(label=_("Role"), choices=Role.choices, widget=forms.RadioSelect)
    field_order = ("role", "reason")


def role_of(user: User) -> Role:
    return Role.ADMIN if user.is_superuser else Role.MODERATOR if user.is_moderator else Role.PLAYER


def _set_role(user: User, by: User, role: str, reason: str) -> None:
    _require_another_admin(user, by)
    if role != Role.PLAYER and not lock_account(user.pk).is_active:
        raise Conflict("account_barred", _("A barred account can only be made a player."))
    set_moderator(by, user, on=role == Role.MODERATOR)
    user.is_staff = user.is_superuser = role == Role.ADMIN
    user.save(update_fields=["is_staff", "is_superuser"])


def _reset_password(user: User, by: User, reason: str) -> str:
    _require_another_admin(user, by)  # or a borrowed session would do in place of the current password
    return recovery.reset(user, by)


def _delete(user: User, by: User, reason: str) -> None:
    _require_another_admin(user, by)
    deletion.delete(user)


def _require_another_admin(user: User, by: User) -> None:
    """So that one always remains, even if two remove each other at once."""
    admins = User.objects.filter(is_superuser=True).select_for_update().order_by("pk")
    if user == by or by not in admins:
        raise Conflict("own_account", _("Another admin must do that to your account."))


OPERATIONS: Final = (
    Operation(
        action="set_role",
        label=_("Change the role"),
        consequence=_("A moderator handles reports and sanctions. An admin can do everything here."),
        applies_to=lambda user: user.is_moderator or (user.is_active and not (user.is_guest or user.is_bot)),
        service=_set_role,
        form=RoleForm,
    ),
    Operation(
        action="reset_password",
        label=_("Reset the password"),
        consequence=_(
            "Its password stops working, all its devices are logged out, and you get a recovery code for it. "
            "Be sure of who is asking."
        ),
        applies_to=lambda user: user.is_active and not user.is_guest,
        service=_reset_password,
        handing_over=_(
            "The account’s owner enters this under “Forgot your password?”. Once you go back, it is not shown again."
        ),
    ),
    Operation(
        action="delete_account",
        label=_("Delete the account"),
        consequence=_("Its name, chat and memberships go for good. Its hands stay, under “Deleted account”."),
        applies_to=lambda user: user.erased_at is None,
        service=_delete,
    ),
)
