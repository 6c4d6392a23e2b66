"""Checking and changing passwords. Every way of logging in must check here, because wrong guesses are limited here."""

from typing import Final

from django.contrib.auth.backends import AllowAllUsersModelBackend
from django.contrib.auth.hashers import make_password
from django.contrib.auth.password_validation import validate_password
from django.core.cache import cache
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from knox.models import AuthToken

from accounts import names
from accounts.common.errors import Conflict, Forbidden, InvalidField, Refused
from accounts.common.limits import limit_guesses
from accounts.models import User
from accounts.sanctions.services import lock_active, require_not_barred
from accounts.services import browsers, tokens

_WAIVER_SECONDS: Final = 600


def check_strength(password: str) -> None:
    try:
        validate_password(password)
    except ValidationError as error:
        reason = error.error_list[0]
        message = reason.messages[0]
        if reason.code == "password_too_short":  # Django 5.2 has no Chinese translation of this message
            message = _("That password is too short. It needs at least 8 characters.")
        raise InvalidField("password", "weak_password", message) from None


def authenticate(request: HttpRequest, username: str, password: str) -> User:
    """Returns the user whose username and password these are, or refuses."""
    with limit_guesses(request, "password", names.key_of(username)):
        # This backend also finds barred users. Only someone who knows the password is told about the sanction.
        user = AllowAllUsersModelBackend().authenticate(request, username=username, password=password)
        if not isinstance(user, User):
            raise _wrong_credentials()
    require_not_barred(user)
    if not user.is_active:
        raise _wrong_credentials()
    return user


def confirm(request: HttpRequest, user: User, current_password: str = "") -> None:
    """Checks a logged-in user's password, so that an unlocked phone is not enough to take over their account."""
    if user.is_guest:
        raise Forbidden("sign_up_required", _("A guest has no password. Please sign up first."))
    if is_waived(request, user):
        return
    if not user.has_usable_password():
        raise Conflict("confirmation_required", _("First confirm with WeChat that this account is yours."))
    # Counted separately from log-ins, so that other people's guesses cannot stop the owner from changing the password.
    with limit_guesses(request, "current_password", str(user.pk)):
        if not user.check_password(current_password):
            raise InvalidField("current_password", "wrong_password", _("That is not your current password."))


def is_needed(request: HttpRequest, user: User) -> bool:
    """Whether `confirm` would check what the user types."""
    return not user.is_guest and user.has_usable_password() and not is_waived(request, user)


def waive(request: HttpRequest, user: User) -> None:
    """The user has proved who they are in another way. For a few minutes, this device passes `confirm`."""
    cache.set(_waiver_key(request, user), True, _WAIVER_SECONDS)


def is_waived(request: HttpRequest, user: User) -> bool:
    return bool(cache.get(_waiver_key(request, user)))


def change(
    request: HttpRequest, user: User, password: str, current_password: str = "", *, keeping: AuthToken | None = None
) -> None:
    """Changes the user's own password, and logs out every device except the token `keeping`."""
    check_strength(password)
    confirm(request, user, current_password)
    replace(user, password, keeping=keeping)


def replace(user: User, password: str | None, *, keeping: AuthToken | None = None) -> None:
    """Sets the password unchecked, or removes it if None. Logs out every device except the token `keeping`."""
    # Not `set_password`: a receiver answers that by ending every log-in, and it could not keep one token.
    user.password = make_password(password)
    with transaction.atomic():
        lock_active(user)
        user.save(update_fields=["password"])
        end_logins(user, keeping=keeping)


def end_logins(user: User, *, keeping: AuthToken | None = None) -> None:
    """Deletes the user's tokens and sessions, which also closes their sockets."""
    tokens.revoke_all(user, keeping=keeping)
    browsers.end_all(user)


def _waiver_key(request: HttpRequest, user: User) -> str:
    """It is for one token or session, and a new password ends it."""
    holder = (user.pk, user.password, request.headers.get("Authorization"), request.session.session_key)
    return "password-waived:" + salted_hmac("dizhu.waiver", ascii(holder), algorithm="sha256").hexdigest()


def _wrong_credentials() -> Refused:
    return Refused("invalid_credentials", _("The username or the password is wrong."))
