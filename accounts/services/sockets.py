"""What logs a socket in, tickets for opening a socket, and closing a user's sockets in every process."""

import hashlib
import secrets
from collections.abc import Collection
from contextlib import suppress
from datetime import timedelta
from typing import Any, Final, NamedTuple

from channels.layers import get_channel_layer
from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.models import Session
from django.core.cache import cache
from django.db import DatabaseError, connection, transaction
from django.db.models import F
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from knox.crypto import hash_token
from knox.models import AuthToken
from knox.settings import knox_settings

from accounts.common.queries import rows_by_key
from accounts.common.transactions import write_transaction
from accounts.models import User

TICKET_SECONDS: Final = 30
RECHECK_GROUP: Final = "credentials"  # every web process with an open socket listens to this channel layer group


class Credential(NamedTuple):
    """The token or session that opened a socket. It is kept so that we can ask later whether it is still valid."""

    user_id: int
    socket_epoch: int
    token_digest: str = ""
    session_key: str = ""
    password_digest: str = ""  # a session ends when the password changes


class Login(NamedTuple):
    user: User
    credential: Credential


def credential_of_token(token: AuthToken) -> Credential:
    return Credential(token.user_id, token.user.socket_epoch, token_digest=token.digest)


def credential_of_session(user: User, session_key: str | None) -> Credential:
    return Credential(user.pk, user.socket_epoch, session_key=session_key or "", password_digest=_digest(user.password))


def ended_credentials(credentials: Collection[Credential]) -> set[Credential]:
    """Returns the credentials that are no longer valid, in at most three queries."""
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    users = rows_by_key(User, {each.user_id for each in credentials}, "id, socket_epoch, password", "is_active")
    passwords = {(pk, epoch): password for pk, epoch, password in users}
    tokens = {each.token_digest for each in credentials} - {""}
    digests = {key for [key] in rows_by_key(AuthToken, tokens, "digest", "expiry IS NULL OR expiry >= %s", now)}
    sessions = {each.session_key for each in credentials} - {""}
    session_keys = {key for [key] in rows_by_key(Session, sessions, "session_key", "expire_date > %s", now)}

    def is_valid(credential: Credential) -> bool:
        password = passwords.get((credential.user_id, credential.socket_epoch))
        if password is None:
            return False
        if credential.token_digest:
            return credential.token_digest in digests
        return credential.session_key in session_keys and credential.password_digest == _digest(password)

    return {credential for credential in credentials if not is_valid(credential)}


def issue_ticket(credential: Credential) -> str:
    """Returns a ticket that opens one socket. A client that cannot set headers puts it in the URL, instead of a token.

    The ticket and its socket stop working when the credential does.
    """
    ticket = secrets.token_urlsafe(32)
    cache.set(_ticket_key(ticket), credential, TICKET_SECONDS)
    return ticket


def logins_by_ticket(tickets: Collection[str]) -> dict[str, Login]:
    """Uses the tickets up. Like the two functions below, it leaves out what is not valid, and shares its queries."""
    keys = {_ticket_key(ticket): ticket for ticket in tickets}
    # Two processes may both read a ticket, but `delete` returns True for only one of them.
    taken = {keys[key]: credential for key, credential in cache.get_many(keys).items() if cache.delete(key)}
    ended = ended_credentials(taken.values())
    users = User.objects.in_bulk({credential.user_id for credential in taken.values()})
    return {ticket: Login(users[each.user_id], each) for ticket, each in taken.items() if each not in ended}


def logins_by_token(tokens: Collection[str]) -> dict[str, Login]:
    """Also extends their lives, as knox does for a request."""
    by_digest, now = {hash_token(token): token for token in tokens}, timezone.now()
    found = AuthToken.objects.filter(pk__in=by_digest, user__is_active=True).exclude(expiry__lt=now)
    valid = list(found.select_related("user"))
    expiry = now + knox_settings.TOKEN_TTL
    stale_before = expiry - timedelta(seconds=knox_settings.MIN_REFRESH_INTERVAL)
    if stale := [token.pk for token in valid if token.expiry and token.expiry < stale_before]:
        with suppress(DatabaseError), write_transaction():  # with a full disk, one may still watch
            AuthToken.objects.filter(pk__in=stale).update(expiry=expiry)
    return {by_digest[token.digest]: Login(token.user, credential_of_token(token)) for token in valid}


def logins_by_session(keys: Collection[str]) -> dict[str, Login]:
    """Makes the checks of Django's `get_user`: the session is alive, its user active, and the password unchanged."""
    rows = Session.objects.filter(pk__in=[key for key in keys if key.isalnum()], expire_date__gt=timezone.now())
    sessions = {row.session_key: data for row in rows if SESSION_KEY in (data := row.get_decoded())}
    users = User.objects.filter(is_active=True).in_bulk({data[SESSION_KEY] for data in sessions.values()})
    logins = {}
    for key, data in sessions.items():
        user = users.get(int(data[SESSION_KEY]))
        if user and constant_time_compare(data.get(HASH_SESSION_KEY, ""), user.get_session_auth_hash()):
            logins[key] = Login(user, credential_of_session(user, key))
    return logins


def close_sockets(user: User) -> None:
    """Closes all of the user's open sockets. An active user can open new ones."""
    User.objects.filter(pk=user.pk).update(socket_epoch=F("socket_epoch") + 1)
    user.refresh_from_db(fields=["socket_epoch"])
    recheck_sockets(user.pk)


def recheck_sockets(user_id: int) -> None:
    """After the commit, asks every process to close those of the user's sockets whose credential has ended.

    The database decides which sockets close. If this message is lost, they close at the next periodic check.
    """
    layer: Any = get_channel_layer()
    message = {"type": "recheck", "user": user_id}
    transaction.on_commit(lambda: layer.group_send_now(RECHECK_GROUP, message), robust=True)


def _ticket_key(ticket: str) -> str:
    return f"socket-ticket:{_digest(ticket)}"


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()[:32]
