"""Tickets that open a socket, and closing a person's sockets."""

import hashlib
import secrets
from collections.abc import Collection
from typing import Any, Final, NamedTuple

from channels.layers import get_channel_layer
from django.contrib.sessions.models import Session
from django.core.cache import cache
from django.db import transaction
from django.db.models import F
from django.utils import timezone
from knox.models import AuthToken

from accounts.models import User

LIFETIME_SECONDS = 30

GROUP: Final = "credentials"


# WAS: What a socket was opened with, kept so that the database can be asked later whether it still holds.


class Credential(NamedTuple):
    user_id: int
    socket_epoch: int
    token_digest: str = ""
    session_key: str = ""
    password_stamp: str = ""  # a session ends with the password under which it began


def credential_of_token(token: AuthToken) -> Credential:
    return Credential(token.user_id, token.user.socket_epoch, token_digest=token.digest)


def credential_of_session(user: User, session_key: str | None) -> Credential:
    return Credential(user.pk, user.socket_epoch, session_key=session_key or "", password_stamp=_stamp(user.password))


def ended_credentials(credentials: Collection[Credential]) -> set[Credential]:
    """Those that no longer hold, in at most three queries."""
    now = timezone.now()
    users = User.objects.filter(pk__in={each.user_id for each in credentials}, is_active=True)
    passwords = {(pk, epoch): password for pk, epoch, password in users.values_list("pk", "socket_epoch", "password")}
    tokens = AuthToken.objects.filter(pk__in={each.token_digest for each in credentials} - {""})
    digests = set(tokens.exclude(expiry__lt=now).values_list("pk", flat=True))
    sessions = Session.objects.filter(pk__in={each.session_key for each in credentials} - {""})
    session_keys = set(sessions.filter(expire_date__gt=now).values_list("pk", flat=True))

    def holds(credential: Credential) -> bool:
        password = passwords.get((credential.user_id, credential.socket_epoch))
        if password is None:
            return False
        if credential.token_digest:
            return credential.token_digest in digests
        return credential.session_key in session_keys and credential.password_stamp == _stamp(password)

    return {credential for credential in credentials if not holds(credential)}


def _stamp(hashed_password: str) -> str:
    return hashlib.sha256(hashed_password.encode()).hexdigest()[:32]


# WAS: A ticket opens one socket for a client that cannot set headers, so that no token is ever in a URL.


def issue_ticket(credential: Credential) -> str:
    """The ticket, and then its socket, end with the token or session that asked for it."""
    ticket = secrets.token_urlsafe(32)
    cache.set(_cache_key(ticket), credential, LIFETIME_SECONDS)
    return ticket


def redeem_ticket(ticket: str) -> tuple[User, Credential] | None:
    key = _cache_key(ticket)
    credential: Credential | None = cache.get(key)
    # Two sockets may both read it, but only one can be the one that deletes it.
    if credential is None or not cache.delete(key) or ended_credentials([credential]):
        return None
    return User.objects.get(pk=credential.user_id), credential


def _cache_key(ticket: str) -> str:
    return f"socket-ticket:{hashlib.sha256(ticket.encode()).hexdigest()}"


# WAS: Closing a person's sockets, in whichever process they are open.
# WAS: The database says which must close. A message only tells each process to look now and not at its next patrol.


def close_sockets(user: User) -> None:
    """All that are open now. New ones can be opened, unless `is_active` is false."""
    User.objects.filter(pk=user.pk).update(socket_epoch=F("socket_epoch") + 1)
    user.refresh_from_db(fields=["socket_epoch"])
    review_sockets(user.pk)


def review_sockets(user_id: int) -> None:
    """After the commit, closes those whose token, session or account has ended."""
    layer: Any = get_channel_layer()
    transaction.on_commit(lambda: layer.group_send_now(GROUP, {"type": "review", "user": user_id}), robust=True)
