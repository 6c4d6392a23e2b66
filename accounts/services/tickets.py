"""A ticket opens one socket for a client that cannot set headers, so that no token is ever in a URL."""

import hashlib
import secrets

from django.core.cache import cache

from accounts import credentials
from accounts.credentials import Credential
from accounts.models import User

LIFETIME_SECONDS = 30


def issue(credential: Credential) -> str:
    """The ticket, and then its socket, end with the token or session that asked for it."""
    ticket = secrets.token_urlsafe(32)
    cache.set(_cache_key(ticket), credential, LIFETIME_SECONDS)
    return ticket


def redeem(ticket: str) -> tuple[User, Credential] | None:
    key = _cache_key(ticket)
    credential: Credential | None = cache.get(key)
    # Two sockets may both read it, but only one can be the one that deletes it.
    if credential is None or not cache.delete(key) or credentials.ended([credential]):
        return None
    return User.objects.get(pk=credential.user_id), credential


def _cache_key(ticket: str) -> str:
    return f"socket-ticket:{hashlib.sha256(ticket.encode()).hexdigest()}"
