"""What a socket was opened with, kept so that the database can be asked later whether it still holds."""

import hashlib
from collections.abc import Collection
from typing import NamedTuple

from django.contrib.sessions.models import Session
from django.utils import timezone
from knox.models import AuthToken

from accounts.models import User


class Credential(NamedTuple):
    user_id: int
    socket_epoch: int
    token_digest: str = ""
    session_key: str = ""
    password_stamp: str = ""  # a session ends with the password under which it began


def of_token(token: AuthToken) -> Credential:
    return Credential(token.user_id, token.user.socket_epoch, token_digest=token.digest)


def of_session(user: User, session_key: str | None) -> Credential:
    return Credential(user.pk, user.socket_epoch, session_key=session_key or "", password_stamp=_stamp(user.password))


def ended(credentials: Collection[Credential]) -> set[Credential]:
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
