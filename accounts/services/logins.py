"""What happens at every log-in, whether by a password, a recovery code or a slip."""

from django.contrib.auth import SESSION_KEY, login
from django.http import HttpRequest

from accounts.models import User
from accounts.selectors import visitor_of
from accounts.services import passwords
from accounts.signals import account_handed_over, guest_logging_in


def log_in(request: HttpRequest, user: User) -> None:
    """For a page. Use it in place of Django's `login`."""
    _bring_guest(request, user)
    login(request, user)


def log_in_client(request: HttpRequest, user: User) -> None:
    """For the API, before it gives a token. If the guest came with a cookie, that becomes the account's."""
    guest = _bring_guest(request, user)
    if guest and request.session.get(SESSION_KEY) == str(guest.pk):
        login(request, user)


def hand_over(user: User, *, issuer_id: int | None) -> None:
    """Call it in the transaction in which a code that an admin or an organiser made for this account is used.

    Whoever was in the account is logged out. The one who made the code may be the one using it, so
    `tables.selectors` keeps the cards that are now in play from the newcomer.
    """
    user.code_issuer_id = issuer_id
    user.save(update_fields=["code_issuer"])
    passwords.replace(user, None)
    account_handed_over.send(User, user=user)


def _bring_guest(request: HttpRequest, account: User) -> User | None:
    guest = visitor_of(request)
    if guest is None or not guest.is_guest or guest == account:
        return None
    guest_logging_in.send(User, guest=guest, account=account)
    return guest
