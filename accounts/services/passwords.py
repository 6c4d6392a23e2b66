"""Choosing, checking and changing a password. Every check counts towards one limit on wrong guesses."""

from allauth.account.adapter import get_adapter
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.services import tokens
from accounts.site.errors import Refused
from accounts.site.fields import InvalidField
from accounts.site.limits import TooManyAttempts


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
    user = _guess(request, username, password)
    if user is None:
        raise Refused("invalid_credentials", _("The username or the password is wrong."))
    return user


def confirm(request: HttpRequest, user: User, current_password: str) -> None:
    """A phone left unlocked must not be enough to take over an account."""
    if _guess(request, user.username, current_password) != user:
        raise InvalidField("current_password", "wrong_password", _("That is not your current password."))


def change(request: HttpRequest, user: User, current_password: str, password: str) -> None:
    check_strength(password)
    confirm(request, user, current_password)
    replace(user, password)


def replace(user: User, password: str) -> None:
    """Ends all of the user's tokens, and their sessions too: each is tied to the old password."""
    user.set_password(password)
    with transaction.atomic():
        user.save(update_fields=["password"])
        tokens.revoke_all(user)


def _guess(request: HttpRequest, username: str, password: str) -> User | None:
    try:
        user: User | None = get_adapter().authenticate(request, username=username, password=password)
    except ValidationError:  # how allauth says that the limit is reached
        raise TooManyAttempts from None
    return user
