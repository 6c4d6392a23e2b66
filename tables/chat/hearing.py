"""Who is sent which lines. People always get their own."""

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.sanctions.standing import lock_active
from accounts.site.errors import Missing, Refused
from accounts.site.transactions import writing
from tables.chat.models import Block, Line, Mute
from tables.chat.places import Place, shut_out
from tables.services import access


def history(place: Place) -> QuerySet[Line]:
    lines = place.lines.select_related("author")
    if place.is_stranger or _not_listening([place.user.pk], place.table_id):
        return lines.filter(author=place.user)
    return lines.exclude(author__in=blocks_of(place.user).values("blocked"))


def audience(line: Line, present: list[int]) -> set[int]:
    """Which of these people at its table get a new line, in the same few queries however many they are."""
    blockers = Block.objects.filter(blocked=line.author_id, user__in=present).values_list("user", flat=True)
    strangers = access.strangers_among(present, line.table) if line.table else set()
    return {*present} - {*blockers} - strangers - _not_listening(present, line.table_id) | {line.author_id}


def has_muted(user: User, table_id: str | None) -> bool:
    """With no table, asks about all chat; and likewise `set_mute`."""
    return Mute.objects.filter(user=user, table=table_id).exists()


def set_mute(user: User, table_id: str | None, *, on: bool) -> None:
    with writing():
        lock_active(user)
        if on:
            Mute.objects.get_or_create(user=user, table_id=table_id)
        else:
            Mute.objects.filter(user=user, table=table_id).delete()


def blocks_of(user: User) -> QuerySet[Block]:
    return Block.objects.filter(user=user).select_related("blocked")


def block(user: User, other_id: int) -> Block:
    if other_id == user.pk:
        raise Refused("cannot_block_yourself", _("You cannot block yourself."))
    if not User.objects.filter(pk=other_id).exists():
        raise Missing("no_such_user", _("There is no such person."))
    with writing():
        lock_active(user)
        return Block.objects.get_or_create(user=user, blocked_id=other_id)[0]


def unblock(user: User, other_id: int) -> None:
    with writing():
        Block.objects.filter(user=user, blocked=other_id).delete()


def _not_listening(user_ids: list[int], table_id: str | None) -> set[int]:
    mutes = Mute.objects.filter(Q(table=None) | Q(table=table_id), user__in=user_ids)
    return {*mutes.values_list("user", flat=True)} | shut_out(user_ids, table_id)
