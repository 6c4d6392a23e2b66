"""Guests play at once, with no password."""

import secrets

from django.conf import settings
from django.contrib.auth import login
from django.http import HttpRequest
from django.utils import translation
from django.utils.translation import gettext as _

from accounts import names
from accounts.common.limits import count_attempt
from accounts.models import User
from accounts.selectors import visitor_of
from accounts.site.selectors import require_guests_allowed


def create_guest(request: HttpRequest, display_name: str = "") -> User:
    require_guests_allowed()
    display_name = names.clean_display_name(display_name) or friendly_name()
    count_attempt(request, "guest")
    # No member's name may hold a colon, so guests use up none of them.
    return User.objects.create_user(f"guest:{secrets.token_hex(8)}", display_name=display_name, is_guest=True)


def ensure_user(request: HttpRequest, display_name: str = "") -> User:
    """The logged-in user, or else a new guest, logged in on this session. Call it on a POST."""
    user = visitor_of(request)
    if user is None:
        user = create_guest(request, display_name)
        login(request, user)
    return user


def friendly_name() -> str:
    return _numbered(str(1000 + secrets.randbelow(9000)))


def chosen_name(guest: User) -> str:
    """The display name if the guest chose it; empty if we made it up, in whichever language."""
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            if guest.display_name == _numbered(guest.display_name[-4:]):
                return ""
    return guest.display_name


def _numbered(number: str) -> str:
    return _("Guest %(number)s") % {"number": number}
