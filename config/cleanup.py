"""Deleting, once an hour, what nobody needs any more."""

from datetime import timedelta
from typing import Any, Final

from celery import shared_task
from django.contrib.sessions.models import Session
from django.core.cache import cache
from django.db.models import Exists, ManyToOneRel, OuterRef, QuerySet
from django.dispatch import receiver
from django.utils import timezone
from knox.models import AuthToken
from knox.settings import knox_settings

from accounts.common.transactions import writing
from accounts.models import Browser, User
from accounts.site.models import StoredAnswer
from config.me import deletion
from tables.chat.models import Block, Line, Mute
from tables.matching.models import Ticket
from tables.models import Visitor
from tables.signals import swept

_GUEST_LIFE: Final = timedelta(days=30)
_CHAT_LIFE: Final = timedelta(days=90)

_EVERY_SECONDS: Final = 3600
_BATCH: Final = 200  # to a transaction, so that no move waits long
_GOES_WITH_A_GUEST: Final = (AuthToken, Block, Browser, Mute, Ticket, Visitor)


@receiver(swept)
def _queue_if_due(**_: Any) -> None:
    if cache.add("cleanup:queued", True, _EVERY_SECONDS):
        clean_up.apply_async(expires=_EVERY_SECONDS)


@shared_task(name="config.clean_up")
def clean_up() -> None:
    now = timezone.now()
    _delete(Session.objects.filter(expire_date__lt=now))
    _delete(AuthToken.objects.filter(expiry__lt=now))
    _delete(StoredAnswer.objects.filter(expires_at__lt=now))
    _delete(_old_chat())
    _delete(_unused_guests())
    deletion.finish_pending()


def _old_chat() -> QuerySet[Line]:
    """Lines are numbered in the order of time, so the first that is kept ends the search."""
    limit = timezone.now() - _CHAT_LIFE
    first_kept = Line.objects.filter(said_at__gte=limit).order_by("pk").values_list("pk", flat=True).first()
    old = Line.objects.filter(said_at__lt=limit)
    return old.filter(pk__lt=first_kept) if first_kept else old


def _unused_guests() -> QuerySet[User]:
    """Any row that names a guest keeps them: a seat, a score, a club, a report, or one of a model yet to be written."""
    limit = timezone.now() - _GUEST_LIFE
    guests = User.objects.filter(is_guest=True, date_joined__lt=limit).exclude(last_login__gte=limit)
    for relation in User._meta.get_fields(include_hidden=True):
        if isinstance(relation, ManyToOneRel) and relation.related_model not in _GOES_WITH_A_GUEST:
            model: Any = relation.related_model
            guests = guests.exclude(Exists(model._base_manager.filter(**{relation.field.name: OuterRef("pk")})))
    # Each use of a token pushes its expiry back.
    in_use = AuthToken.objects.filter(user=OuterRef("pk"), expiry__gte=limit + knox_settings.TOKEN_TTL)
    return guests.exclude(Exists(in_use)).exclude(browsers__last_used_at__gte=limit)


def _delete(rows: QuerySet[Any]) -> None:
    """Finds them with no lock held, and asks again of each batch as it goes."""
    keys = list(rows.values_list("pk", flat=True))
    for start in range(0, len(keys), _BATCH):
        with writing():
            rows.filter(pk__in=keys[start : start + _BATCH]).delete()
