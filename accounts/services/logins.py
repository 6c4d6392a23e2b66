"""What happens at every log-in, whether by a password, a recovery code or a slip."""

from django.contrib.auth import SESSION_KEY, login
from django.http import HttpRequest

from accounts.models import User
from accounts.selectors import user_or_none
from accounts.services import passwords
from accounts.services.merging import merge_guest
from accounts.signals import account_handed_over


def log_in(request: HttpRequest, user: User, *, merge_slip_account: bool = False) -> None:
    """Logs a browser in, and merges its guest into the account. Pages call this instead of Django's `login`."""
    if guest := _other_guest(request, user):
        merge_guest(guest, user, merge_slip_account=merge_slip_account)
    login(request, user)


def log_in_client(request: HttpRequest, user: User, *, merge_slip_account: bool = False) -> None:
    """The API calls this before it issues a token. If a guest came with a session, that session is logged in too."""
    if guest := _other_guest(request, user):
        merge_guest(guest, user, merge_slip_account=merge_slip_account)
        if request.session.get(SESSION_KEY) == str(guest.pk):
            login(request, user)


def hand_over(user: User, *, issuer_id: int | None, hide_cards: bool = True) -> None:
    """Logs out everyone who is in the account. Call it in the transaction that uses an admin's or an organiser's code.

    The person who issued the code could be the one who is using it. So by default the cards that are now in play are
    hidden from the account.
    """
    user.code_issuer_id = issuer_id
    user.save(update_fields=["code_issuer"])
    passwords.replace(user, None)
    if hide_cards:
        account_handed_over.send(User, user=user)


def _other_guest(request: HttpRequest, account: User) -> User | None:
    """The guest who sent the request, unless they are `account` itself."""
    user = user_or_none(request)
    return user if user and user.is_guest and user != account else None
