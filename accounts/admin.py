"""Users in the admin, and the operations on an account. Muting, renaming and banning are on the moderators' pages."""

from django import forms
from django.contrib import admin
from django.db.models import Q, TextChoices
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise

from accounts import names
from accounts.clubs.models import Club
from accounts.common.admin import ConditionFilter, Link, Operation, ReadOnlyAdmin, ReasonForm, as_id, parent_filter
from accounts.common.errors import Conflict
from accounts.models import User
from accounts.sanctions.services import set_moderator
from accounts.selectors import lock_account
from accounts.services import deletion, recovery
from accounts.site.admin import AUDIT_VALUE_NAMES


class Role(TextChoices):
    PLAYER = "player", pgettext_lazy("site role", "Player")
    MODERATOR = "moderator", pgettext_lazy("site role", "Moderator")
    ADMIN = "admin", pgettext_lazy("site role", "Admin")


AUDIT_VALUE_NAMES["role"].update(Role.choices)


class RoleForm(ReasonForm):
    role = forms.ChoiceField(label=_("Role"), choices=Role.choices, widget=forms.RadioSelect)
    field_order = ("role", "reason")


class KindFilter(ConditionFilter):
    title, parameter_name = _("Kind"), "kind"
    conditions = {
        "member": (pgettext_lazy("kind of account", "Member"), Q(is_guest=False, is_bot=False)),
        "guest": (pgettext_lazy("kind of account", "Guest"), Q(is_guest=True)),
        "bot": (pgettext_lazy("kind of account", "Bot"), Q(is_bot=True)),
        "staff": (pgettext_lazy("kind of account", "Staff"), Q(is_staff=True) | Q(is_moderator=True)),
    }


class StateFilter(ConditionFilter):
    title, parameter_name = _("Status"), "state"
    conditions = {
        "active": (pgettext_lazy("account", "Active"), Q(is_active=True)),
        "barred": (pgettext_lazy("account", "Barred"), Q(is_active=False, erased_at=None, merged_into=None)),
        "merged": (pgettext_lazy("account", "Merged"), Q(merged_into__isnull=False, erased_at=None)),
        "deleted": (pgettext_lazy("account", "Deleted"), Q(erased_at__isnull=False)),
    }


def _set_role(user: User, by: User, role: str, reason: str) -> None:
    _require_another_admin(user, by)
    if role != Role.PLAYER and not lock_account(user.pk).is_active:
        raise Conflict("account_barred", _("A barred account can only be made a player."))
    set_moderator(by, user, on=role == Role.MODERATOR)
    user.is_staff = user.is_superuser = role == Role.ADMIN
    user.save(update_fields=["is_staff", "is_superuser"])


def _reset_password(user: User, by: User, reason: str) -> str:
    # Otherwise anybody at an admin's open browser could change its password without knowing the current one.
    _require_another_admin(user, by)
    return recovery.reset(user, by)


def _delete_account(user: User, by: User, reason: str) -> None:
    _require_another_admin(user, by)
    deletion.delete(user)


def _require_another_admin(user: User, by: User) -> None:
    """Locks all the admins' rows, so that one admin remains even if two remove each other at the same time."""
    admins = User.objects.filter(is_superuser=True).select_for_update().order_by("pk")
    if user == by or by not in admins:
        raise Conflict("own_account", _("Another admin must do that to your account."))


@admin.register(User)
class UserAdmin(ReadOnlyAdmin[User]):
    list_display = ("display_name", "number", "login_name", "kind", "state", "date_joined")
    detail_fields = ("role", "last_login")
    list_filter = (parent_filter(Club, lambda club: Q(memberships__club=club)), KindFilter, StateFilter)
    search_help_text = _("Name, username or number")
    operations = (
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
                "Its password stops working, its WeChat is unlinked, all its devices are logged out, "
                "and you get a recovery code for it. Be sure of who is asking."
            ),
            applies_to=lambda user: user.is_active and not user.is_guest,
            service=_reset_password,
            secret_help=_(
                "The account’s owner enters this under “Forgot your password?”. "
                "Once you go back, it is not shown again."
            ),
        ),
        Operation(
            action="delete_account",
            label=_("Delete the account"),
            consequence=_("Its name, chat and memberships go for good. Its hands stay, under “Deleted account”."),
            applies_to=lambda user: user.erased_at is None,
            service=_delete_account,
        ),
    )

    def search_condition(self, text: str) -> Q:
        by_username = Q(username_key__contains=names.key_of(text), is_guest=False, erased_at=None)
        return Q(pk=as_id(text)) | by_username | Q(display_name__icontains=text)

    def links(self, user: User) -> list[Link]:
        return [(_("Reports and sanctions"), reverse("moderation:person", args=[user.pk])), *super().links(user)]

    @admin.display(description=_("Account number"))
    def number(self, user: User) -> str:
        """Tells apart people who have the same display name."""
        return f"#{user.pk}"

    @admin.display(description=_("Username"))
    def login_name(self, user: User) -> str:
        return "" if user.is_guest or user.erased_at else user.username

    @admin.display(description=_("Kind"))
    def kind(self, user: User) -> StrOrPromise:
        is_staff = user.is_staff or user.is_moderator
        return KindFilter.label(
            "staff" if is_staff else "bot" if user.is_bot else "guest" if user.is_guest else "member"
        )

    @admin.display(description=_("Status"))
    def state(self, user: User) -> StrOrPromise:
        if user.is_active:
            return StateFilter.label("active")
        return StateFilter.label("deleted" if user.erased_at else "merged" if user.merged_into_id else "barred")

    @admin.display(description=_("Role"))
    def role(self, user: User) -> StrOrPromise:
        return (Role.ADMIN if user.is_superuser else Role.MODERATOR if user.is_moderator else Role.PLAYER).label
