"""Takes a user out of the quick match queue when they leave it, and exports and erases their ticket."""

from typing import Any

from django.dispatch import receiver

from accounts.models import User
from accounts.signals import DeletionStep, account_erasing, account_exporting, account_leaving, merge_locking
from tables.matching.models import Ticket
from tables.matching.services import tickets
from tables.signals import home_opened


@receiver(account_exporting)
def _export_ticket(user: User, **_: Any) -> dict[str, Any]:
    return {"quick_match": Ticket.objects.filter(user=user).values("game", "variant", "joined_at", "table").first()}


@receiver(account_erasing)
def _erase_ticket(user: User, **_: Any) -> None:
    Ticket.objects.filter(user=user).delete()


@receiver(home_opened)
def _leave_waiting_page(user: User, **_: Any) -> None:
    """The Back button opens the home page, and that request may arrive before the waiting page says it was closed."""
    tickets.step_away(user)


@receiver(account_leaving, sender=DeletionStep.QUICK_MATCH)
def _cancel_ticket(user: User, **_: Any) -> None:
    tickets.cancel(user)


@receiver(merge_locking, sender=DeletionStep.QUICK_MATCH)
def _lock_tickets(guest: User, account: User, **_: Any) -> None:
    list(Ticket.objects.filter(user__in=[guest, account]).order_by("pk").select_for_update().values_list("pk"))
