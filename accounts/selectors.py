"""Finding the user who is asking."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest

from accounts.models import User

# WAS: Who is asking, with a type.


def visitor_of(request: HttpRequest) -> User | None:
    """The member or guest, or None for a stranger."""
    return request.user if isinstance(request.user, User) else None


def user_of(request: HttpRequest) -> User:
    """For views behind a login."""
    user = visitor_of(request)
    if user is None:
        raise PermissionDenied
    return user


def lock_account(user_id: int) -> User:
    """Inside a transaction: whatever else locks this account waits, so that one person's requests count in turn."""
    return User.objects.select_for_update(no_key=True).get(pk=user_id)
