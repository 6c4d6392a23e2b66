"""Becoming a member, and what a person may change about themselves."""

import secrets
from typing import Final

from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction
from django.db.models import F, Q
from django.http import HttpRequest
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from accounts import names
from accounts.common import codes
from accounts.common.errors import Conflict, Forbidden, InvalidField
from accounts.common.limits import count_attempt, trust_address
from accounts.models import Sanction, User
from accounts.sanctions.selectors import lock_active
from accounts.selectors import visitor_of
from accounts.services import guests, passwords
from accounts.signals import account_erasing
from accounts.site.selectors import current_settings

_PREFIX: Final = "deleted:"  # no member's name may hold a colon

NOT_YET_EMPTIED: Final = Q(erased_at__isnull=False) & ~Q(username__startswith=_PREFIX)
FORGOTTEN: Final = Q(erased_at__isnull=False, username_key=F("username"))


def may_sign_up(visitor: User | None) -> bool:
    """A guest whom a club's roster created may always choose a password."""
    return current_settings().sign_up_open or bool(visitor and visitor.is_guest and hasattr(visitor, "roster_entry"))


def sign_up(
    request: HttpRequest, username: str, password: str, display_name: str = "", *, is_bot: bool = False
) -> tuple[User, str]:
    """Returns the member and their recovery code. If a guest is asking, the guest becomes that member."""
    if not may_sign_up(visitor_of(request)):
        raise Forbidden("sign_up_closed", _("This site is not taking new members at the moment."))
    return enrol(request, username, password, display_name, is_bot=is_bot)


def enrol(
    request: HttpRequest, username: str, password: str, display_name: str = "", *, is_bot: bool = False
) -> tuple[User, str]:
    """`sign_up`, whether or not the site is taking members."""
    username = names.clean_username(username)
    passwords.check_strength(password)
    display_name = names.clean_display_name(display_name)
    visitor = visitor_of(request)
    if is_bot and visitor and visitor.is_guest:  # it would pass a person's hands off as a bot's
        raise Conflict("guest_cannot_be_bot", _("A guest cannot become a bot. Log out, then register the bot."))
    count_attempt(request, "signup")
    hashed_password = make_password(password)  # slow, so done before anything is locked
    code = codes.generate()
    try:
        with transaction.atomic():
            user = _claim(visitor) if visitor and visitor.is_guest else User()
            user.username = username
            user.display_name = _name_on_signing_up(user, display_name)
            user.password = hashed_password
            user.recovery_digest = codes.digest(code)
            user.is_guest, user.is_bot = False, is_bot
            user.save()
    except IntegrityError:
        message = _("That username is taken. Choose another, or log in if it is yours.")
        raise InvalidField("username", "username_taken", message) from None
    trust_address(request, "password", user.username_key)
    return user, code


def rename(user: User, display_name: str) -> None:
    """An empty name goes back to the default."""
    name = names.clean_display_name(display_name) or (guests.friendly_name() if user.is_guest else user.username)
    with transaction.atomic():
        _require_free_to_choose(lock_active(user), name)
        user.display_name = name
        user.save(update_fields=["display_name"])


def _name_on_signing_up(user: User, typed: str) -> str:
    """Empty for the username. Someone whose name is locked keeps it, or their username would speak for them."""
    if user.pk and user.sanctions.in_force().exists():
        _require_free_to_choose(user, typed or user.display_name)
        return user.display_name
    return typed or guests.chosen_name(user)


def _require_free_to_choose(user: User, name: str) -> None:
    """Everybody at the table sees a new name at once, so a mute locks the name too."""
    if name != user.display_name and (sanction := user.sanctions.in_force().first()):
        message = sanction.explanation
        if sanction.kind == Sanction.Kind.MUTE:
            message = _("You cannot change your name while you are muted. %(why)s") % {"why": message}
        raise InvalidField("display_name", "name_locked", message)


def _claim(guest: User) -> User:
    """Locks the guest's row, so that a second sign-up cannot overwrite the first."""
    claimed = User.objects.select_for_update().filter(pk=guest.pk, is_guest=True, is_active=True).first()
    if claimed is None:
        raise Conflict("already_signed_up", _("You have already signed up. Please log in."))
    return claimed


# WAS: The steps by which an account's row is erased. `config.me.deletion` runs them, and gives up clubs and seats.


def close(user: User) -> None:
    """Once this commits, `lock_active` refuses the account, so it gains nothing new."""
    user.is_active = user.is_staff = user.is_superuser = user.is_moderator = False
    user.erased_at = timezone.now()
    user.save(update_fields=["is_active", "is_staff", "is_superuser", "is_moderator", "erased_at"])


@transaction.atomic
def erase(user: User) -> None:
    """The row stays, so that others' hands and standings stay whole."""
    if not user.erased_at:
        close(user)
    account_erasing.send(User, user=user)
    passwords.end_logins(user)
    user.groups.clear()
    user.user_permissions.clear()
    with translation.override(settings.LANGUAGE_CODE):
        user.display_name = _("Deleted account")
    user.set_unusable_password()
    user.recovery_digest, user.last_login = "", None
    user.save(update_fields=["display_name", "password", "recovery_digest", "last_login"])
    # Not by `save`, which would also replace `username_key`. That key keeps the old name taken.
    User.objects.filter(pk=user.pk).update(username=_PREFIX + secrets.token_hex(8))


def free_username(user: User) -> None:
    User.objects.filter(pk=user.pk).update(username_key=F("username"))


def is_forgotten(user: User) -> bool:
    """Deleted, and with no username kept for a sanction or a report."""
    return user.erased_at is not None and user.username_key == user.username
