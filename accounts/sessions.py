"""Django's sessions in the database, made cheaper to read and to write on a busy server."""

from datetime import datetime

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from accounts.common.prepared import Prepared
from accounts.common.transactions import write_transaction


@Prepared
def _stored_data(key: str, now: datetime) -> QuerySet[Session, tuple[str]]:
    return Session.objects.filter(session_key=key, expire_date__gt=now).values_list("session_data")


class SessionStore(db.SessionStore):  # the class's name is in the salt of every stored session
    def load(self) -> dict[str, object]:
        if found := _stored_data.rows(self.session_key, timezone.now()):
            return self.decode(found[0][0])
        self._session_key = None  # so that a key which we did not issue is never stored
        return {}

    def save(self, must_create: bool = False) -> None:
        with write_transaction():
            super().save(must_create)
