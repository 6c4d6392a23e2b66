"""Signing up, and what a person can do with their own account: change its profile, mark it as a bot, export it."""

from typing import Any

from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from accounts import names
from accounts.common import codes, json
from accounts.common.errors import Conflict, Forbidden, InvalidField
from accounts.common.limits import count_attempt, trust_address
from accounts.common.transactions import write_transaction
from accounts.models import Sanction, User
from accounts.sanctions.services import lock_active, neutral_name
from accounts.selectors import user_or_none
from accounts.services import guests, passwords
from accounts.signals import account_becoming_bot, account_exporting, collect
from accounts.site.selectors import current_settings


def may_sign_up(user: User | None) -> bool:
    """A guest from a club's roster may sign up even when the site takes no new members."""
    return current_settings().sign_up_open or bool(user and user.is_roster_guest)


def sign_up(
    request: HttpRequest, username: str, password: str, display_name: str = "", *, is_bot: bool = False
) -> tuple[User, str]:
    """Returns the member and their recovery code. If a guest sent the request, that guest becomes the member."""
    _require_may_sign_up(user_or_none(request))
    return create_member(request, username, password, display_name, is_bot=is_bot)


def create_member(
    request: HttpRequest, username: str, password: str, display_name: str = "", *, is_bot: bool = False
) -> tuple[User, str]:
    """Like `sign_up`, but it also works when the site takes no new members."""
    username = names.clean_username(username)
    passwords.check_strength(password)
    display_name = names.clean_display_name(display_name)
    sender = user_or_none(request)
    guest = sender if sender and sender.is_guest else None
    if is_bot and guest:  # a person's hands must not be recorded as a bot's
        raise Conflict("guest_cannot_be_bot", _("A guest cannot become a bot. Log out, then register the bot."))
    count_attempt(request, "signup")
    hashed_password = make_password(password)  # hashing is slow, so do it before taking any lock
    code = codes.generate()
    try:
        with transaction.atomic():
            user = _lock_guest(guest) if guest else User()
            user.username = username
            user.display_name = _display_name_at_sign_up(user, display_name)
            user.password = hashed_password
            user.recovery_digest = codes.digest(code)
            user.is_guest, user.is_bot = False, is_bot
            user.save()
    except IntegrityError:
        message = _("That username is taken. Choose another, or log in if it is yours.")
        raise InvalidField("username", "username_taken", message) from None
    trust_address(request, "password", user.username_key)
    return user, code


def sign_up_without_password(
    request: HttpRequest, guest: User | None, *, username: str, display_name: str, suggested_name: str
) -> User:
    """Call it in the transaction that gives the member another way to log in, with the guest's row locked.

    The display name is the first of: `display_name`, the one that the guest chose, `suggested_name`, a numbered one.
    """
    _require_may_sign_up(guest)
    count_attempt(request, "signup")
    user = guest or User()
    user.display_name = _display_name_at_sign_up(user, display_name) or suggested_name or neutral_name()
    user.username, user.is_guest = username, False
    user.set_unusable_password()  # a new one, which ends the guest's sessions as any sign-up does
    user.save()
    return user


def rename(user: User, display_name: str) -> None:
    """Changes the display name. An empty name restores the default."""
    name = names.clean_display_name(display_name) or (guests.default_name() if user.is_guest else user.username)
    with transaction.atomic():
        _require_name_not_locked(lock_active(user), name)
        user.display_name = name
        user.save(update_fields=["display_name"])


def choose_avatar(user: User, avatar: str) -> None:
    with transaction.atomic():
        lock_active(user)
        user.chosen_avatar = avatar
        user.save(update_fields=["chosen_avatar"])


def become_bot(request: HttpRequest, user: User, current_password: str = "") -> None:
    """Marks the account as a bot. This cannot be undone, so that no history mixes a person's and a program's hands."""
    passwords.confirm(request, user, current_password)
    with write_transaction():
        if lock_active(user).is_bot:
            return
        account_becoming_bot.send(User, user=user)
        user.is_bot = True
        user.save(update_fields=["is_bot"])


def export_data(request: HttpRequest, user: User) -> HttpResponse:
    """Returns everything that the site stores about the user, as a JSON download. Each app adds its own sections."""
    count_attempt(request, "export", str(user.pk))
    sections: dict[str, Any] = {"exported_at": timezone.now(), **dict(sorted(collect(account_exporting, user).items()))}
    filename = f"dizhu-{user.pk}-{timezone.localdate()}.json"
    headers = {"Content-Disposition": content_disposition_header(True, filename), "Cache-Control": "no-store"}
    return HttpResponse(json.encode(sections), content_type="application/json", headers=headers)


def _require_may_sign_up(user: User | None) -> None:
    if not may_sign_up(user):
        raise Forbidden("sign_up_closed", _("This site is not taking new members at the moment."))


def _lock_guest(guest: User) -> User:
    """Locks the guest's row, so that a second sign-up cannot overwrite the first."""
    locked = User.objects.select_for_update().filter(pk=guest.pk, is_guest=True, is_active=True).first()
    if locked is None:
        raise Conflict("already_signed_up", _("You have already signed up. Please log in."))
    return locked


def _display_name_at_sign_up(user: User, typed: str) -> str:
    """An empty result means "use the username". A sanctioned guest keeps their name, or signing up would change it."""
    if user.pk and user.sanctions.in_force().exists():
        _require_name_not_locked(user, typed or user.display_name)
        return user.display_name
    return typed or guests.chosen_name(user)


def _require_name_not_locked(user: User, new_name: str) -> None:
    """Every sanction locks the display name. That includes a mute, because the whole table sees a new name at once."""
    if new_name != user.display_name and (sanction := user.sanctions.in_force().first()):
        message = sanction.explanation
        if sanction.kind == Sanction.Kind.MUTE:
            message = _("You cannot change your name while you are muted. %(why)s") % {"why": message}
        raise InvalidField("display_name", "name_locked", message)
