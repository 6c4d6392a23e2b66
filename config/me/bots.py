"""Marking an existing account as a bot's."""

from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.common.errors import Conflict
from accounts.common.transactions import writing
from accounts.models import User
from accounts.sanctions.selectors import lock_active
from accounts.services import passwords
from tables.models import LedgerEntry, Seat
from tables.services import seating


def has_played(user: User) -> bool:
    dealt_in = Seat.objects.filter(user=user, table__hands__isnull=False)
    return dealt_in.exists() or LedgerEntry.objects.filter(user=user).exists()


def become_bot(request: HttpRequest, user: User, current_password: str) -> None:
    """There is no way back, so that no record is ever part a person's and part a program's."""
    passwords.confirm(request, user, current_password)
    with writing():
        if lock_active(user).is_bot:
            return
        if has_played(user):
            raise Conflict("already_played", _("This account has played. Register a new one for your bot."))
        if seating.tables_of(user).exists():  # the others sat down with a person
            raise Conflict("still_seated", _("Leave your table first."))
        user.is_bot = True
        user.save(update_fields=["is_bot"])
