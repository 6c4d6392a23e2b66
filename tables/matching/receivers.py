from typing import Any

from django.dispatch import receiver

from accounts.models import User
from accounts.signals import account_erasing, account_exporting
from tables.matching import tasks
from tables.matching.models import Ticket
from tables.signals import swept


@receiver(swept)
def look_at_the_queues(**_: Any) -> None:
    tasks.queue_if_anyone_waits()


@receiver(account_exporting)
def export_ticket(user: User, **_: Any) -> dict[str, Any]:
    return {"quick_match": Ticket.objects.filter(user=user).values("game", "variant", "joined_at", "table").first()}


@receiver(account_erasing)
def erase_ticket(user: User, **_: Any) -> None:
    Ticket.objects.filter(user=user).delete()
