"""Choosing, checking and changing a password. Every check is limited, so any way of logging in must come here."""

from django.contrib.auth.backends import AllowAllUsersModelBackend
from django.contrib.auth.hashers import make_password
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _
from knox.models import AuthToken

from accounts import names
from accounts.common.errors import Forbidden, InvalidField, Refused
from accounts.common.limits import guessing
from accounts.models import User
from accounts.sanctions.selectors import lock_active, require_admission
from accounts.services import browsers, tokens


def check_strength(password: str) -> None:
    try:
        validate_password(password)
    except ValidationError as error:
        reason = error.error_list[0]
        message = reason.messages[0]
        if reason.code == "password_too_short":  # Django 5.2 has no Chinese for this one
            message = _("That password is too short. It needs at least 8 characters.")
        raise InvalidField("password", "weak_password", message) from None


def authenticate(request: HttpRequest, username: str, password: str) -> User:
    with guessing(request, "password", names.key_of(username)):
        # Barred people too: whoever knows the password, and only they, are told why.
        user = AllowAllUsersModelBackend().authenticate(request, username=username, password=password)
        if not isinstance(user, User):
            raise _wrong_credentials()
    require_admission(user)
    if not user.is_active:
        raise _wrong_credentials()
    return user


def confirm(request: HttpRequest, user: User, current_password: str) -> None:
    """A phone left unlocked must not be enough to take over an account."""
    if user.is_guest:
        raise Forbidden("sign_up_required", _("A guest has no password. Please sign up first."))
    # Apart from logging in, so that a stranger's guesses cannot keep the owner from changing their password.
    with guessing(request, "current_password", str(user.pk)):
        if not user.check_password(current_password):
            raise InvalidField("current_password", "wrong_password", _("That is not your current password."))


def change(
    request: HttpRequest, user: User, current_password: str, password: str, *, keeping: AuthToken | None = None
) -> None:
    check_strength(password)
    confirm(request, user, current_password)
    replace(user, password, keeping=keeping)


def replace(user: User, password: str | None, *, keeping: AuthToken | None = None) -> None:
    """With None, no password opens the account."""
    user.password = make_password(password)
    with transaction.atomic():
        lock_active(user)
        user.save(update_fields=["password"])
        end_logins(user, keeping=keeping)


def end_logins(user: User, *, keeping: AuthToken | None = None) -> None:
    """Tokens and sessions, and so their sockets."""
    tokens.revoke_all(user, keeping=keeping)
    browsers.end_all(user)


def _wrong_credentials() -> Refused:
    return Refused("invalid_credentials", _("The username or the password is wrong."))
