"""Guests: accounts with no username or password, so that a visitor can play at once."""

import secrets

from django.conf import settings
from django.contrib.auth import login
from django.http import HttpRequest
from django.utils import translation
from django.utils.translation import gettext as _

from accounts import names
from accounts.common.limits import count_attempt
from accounts.models import User
from accounts.selectors import user_or_none
from accounts.site.selectors import require_guests_allowed


def create_guest(request: HttpRequest, display_name: str = "") -> User:
    require_guests_allowed()
    display_name = names.clean_display_name(display_name) or default_name()
    count_attempt(request, "guest")
    # No member's username may contain a colon, so a guest never takes a username that a member could want.
    return User.objects.create_user(f"guest:{secrets.token_hex(8)}", display_name=display_name, is_guest=True)


def ensure_user(request: HttpRequest, display_name: str = "") -> User:
    """Returns the logged-in user. An anonymous visitor is logged in as a new guest, so call it only on a POST."""
    user = user_or_none(request)
    if user is None:
        user = create_guest(request, display_name)
        login(request, user)
    return user


def default_name() -> str:
    """A display name such as "Guest 1234"."""
    return _numbered_name(str(1000 + secrets.randbelow(9000)))


def chosen_name(guest: User) -> str:
    """The display name if the guest chose it. Empty if it is a `default_name`, in any language."""
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            if guest.display_name == _numbered_name(guest.display_name[-4:]):
                return ""
    return guest.display_name


def _numbered_name(number: str) -> str:
    return _("Guest %(number)s") % {"number": number}
