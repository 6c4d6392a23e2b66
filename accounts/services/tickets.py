"""A ticket opens one socket for a client that cannot set headers, so that no token is ever in a URL."""

import hashlib
import secrets

from django.core.cache import cache
from django.utils.crypto import constant_time_compare

from accounts.models import User

LIFETIME_SECONDS = 30


def issue(user: User) -> str:
    ticket = secrets.token_urlsafe(32)
    cache.set(_cache_key(ticket), (user.pk, user.get_session_auth_hash()), LIFETIME_SECONDS)
    return ticket


def redeem(ticket: str) -> User | None:
    key = _cache_key(ticket)
    holder = cache.get(key)
    # Two sockets may both read it, but only one can be the one that deletes it.
    if holder is None or not cache.delete(key):
        return None
    user_id, auth_hash = holder
    user = User.objects.filter(pk=user_id, is_active=True).first()
    # Like a session, a ticket ends with the password under which it was issued.
    return user if user and constant_time_compare(auth_hash, user.get_session_auth_hash()) else None


def _cache_key(ticket: str) -> str:
    return f"ticket:{hashlib.sha256(ticket.encode()).hexdigest()}"
