"""Deleting rows that nobody needs any more: expired log-ins, stored answers, old chat and unused guests."""

from datetime import timedelta
from typing import Any, Final

from django.contrib.sessions.models import Session
from django.db.models import Exists, ManyToOneRel, OuterRef, QuerySet
from django.utils import timezone
from knox.models import AuthToken
from knox.settings import knox_settings

from accounts.common.transactions import write_transaction
from accounts.friends.models import Block, FriendRequest, Friendship
from accounts.friends.selectors import expired_requests
from accounts.models import Browser, User
from accounts.site.models import StoredAnswer
from config.usage.models import FirstWeek
from config.usage.selectors import old_api_days, old_first_weeks
from tables.chat.models import Line, Mute
from tables.live import lag
from tables.matching.models import Ticket
from tables.matching.selectors import old_tallies
from tables.models import Visitor
from tables.people.selectors import expired_invitations

_GUEST_LIFE: Final = timedelta(days=30)
_CHAT_LIFE: Final = timedelta(days=90)

_BATCH: Final = 200  # rows in one transaction, so that no move waits long for the write lock
_DELETED_WITH_A_GUEST: Final = (AuthToken, Block, Browser, FriendRequest, Friendship, Mute, Ticket, Visitor)


def clean_up() -> None:
    now = timezone.now()
    _delete(Session.objects.filter(expire_date__lt=now))
    _delete(AuthToken.objects.filter(expiry__lt=now))
    _delete(StoredAnswer.objects.filter(expires_at__lt=now))
    _delete(expired_requests())
    _delete(expired_invitations())
    _delete(old_tallies())
    _delete(old_api_days())
    _delete(old_first_weeks())
    _delete(_old_chat())
    _delete(_unused_guests(), batch=_BATCH // 10)  # each guest takes other rows with them


def _old_chat() -> QuerySet[Line]:
    """Ids grow with time, so the query can stop at the first line that is kept. `said_at` has no index."""
    limit = timezone.now() - _CHAT_LIFE
    first_kept = Line.objects.filter(said_at__gte=limit).order_by("pk").values_list("pk", flat=True).first()
    old = Line.objects.filter(said_at__lt=limit)
    return old.filter(pk__lt=first_kept) if first_kept else old


def _unused_guests() -> QuerySet[User]:
    """A guest is kept if any other row refers to them, such as a seat, a score or a report. New models count too."""
    limit = timezone.now() - _GUEST_LIFE
    guests = User.objects.filter(is_guest=True, date_joined__lt=limit).exclude(last_login__gte=limit)
    for relation in User._meta.get_fields(include_hidden=True):
        if isinstance(relation, ManyToOneRel) and relation.related_model not in (*_DELETED_WITH_A_GUEST, FirstWeek):
            model: Any = relation.related_model
            guests = guests.exclude(Exists(model._base_manager.filter(**{relation.field.name: OuterRef("pk")})))
    # Each use of a token extends its expiry, so the expiry shows when it was last used.
    in_use = AuthToken.objects.filter(user=OuterRef("pk"), expiry__gte=limit + knox_settings.TOKEN_TTL)
    return guests.exclude(Exists(in_use)).exclude(browsers__last_used_at__gte=limit)


def _delete(rows: QuerySet[Any], batch: int = _BATCH) -> None:
    """Find the rows without a lock. Each batch applies the filter again, in case a row has changed since."""
    keys = list(rows.values_list("pk", flat=True))
    for start in range(0, len(keys), batch):
        lag.give_way()
        with write_transaction():
            rows.filter(pk__in=keys[start : start + batch]).delete()
