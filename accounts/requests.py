"""Who is asking, with a type."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest

from accounts.models import User


def visitor_of(request: HttpRequest) -> User | None:
    """The member or guest, or None for a stranger."""
    return request.user if isinstance(request.user, User) else None


def user_of(request: HttpRequest) -> User:
    """For views behind a login."""
    user = visitor_of(request)
    if user is None:
        raise PermissionDenied
    return user
