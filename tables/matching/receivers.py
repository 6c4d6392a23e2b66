from typing import Any

from django.dispatch import receiver

from accounts.models import User
from accounts.signals import account_erasing, account_exporting
from tables.matching import tasks
from tables.matching.models import Ticket
from tables.matching.services import tickets
from tables.signals import home_opened, swept


@receiver(swept)
def look_at_the_queues(**_: Any) -> None:
    tasks.queue_if_anyone_waits()


@receiver(account_exporting)
def export_ticket(user: User, **_: Any) -> dict[str, Any]:
    return {"quick_match": Ticket.objects.filter(user=user).values("game", "variant", "joined_at", "table").first()}


@receiver(account_erasing)
def erase_ticket(user: User, **_: Any) -> None:
    Ticket.objects.filter(user=user).delete()


@receiver(home_opened)
def _leave_waiting_page(user: User, **_: Any) -> None:
    """Back leads to the home page, whose request may arrive before the waiting page reports that it was left."""
    tickets.step_away(user)
