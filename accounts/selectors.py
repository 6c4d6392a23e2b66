"""Finding the user who sent a request, and reading a user's row."""

from typing import Final

from django.core.exceptions import PermissionDenied
from django.db.models import F, Q, QuerySet
from django.http import HttpRequest

from accounts.common.prepared import Prepared
from accounts.models import User

# `is_forgotten`, as a filter.
FORGOTTEN: Final = Q(erased_at__isnull=False, username_key=F("username"))


def user_or_none(request: HttpRequest) -> User | None:
    """The member or guest who is logged in, or None for an anonymous visitor."""
    return request.user if isinstance(request.user, User) else None


def user_of(request: HttpRequest) -> User:
    """The member or guest who is logged in. Use it in views that require a log-in."""
    user = user_or_none(request)
    if user is None:
        raise PermissionDenied
    return user


def lock_account(user_id: int) -> User:
    """Locks the user's row until the transaction ends, so that one person's concurrent requests run one by one."""
    [account] = _locked_account.all(user_id)
    return account


@Prepared
def _locked_account(user_id: int) -> QuerySet[User]:
    return User.objects.select_for_update(no_key=True).filter(pk=user_id)


def is_forgotten(user: User) -> bool:
    """Whether the account's deletion is complete: its username is no longer kept for a sanction or a report."""
    return user.erased_at is not None and user.username_key == user.username
