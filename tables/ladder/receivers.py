"""Rates each settled hand of bot accounts, and does the ladder's part in showing, exporting and deleting an account."""

from typing import Any

from django.dispatch import receiver

from accounts.models import User
from accounts.signals import account_erasing, account_exporting
from tables.ladder import selectors, services
from tables.ladder.models import Entrant
from tables.models import Hand, Table
from tables.signals import finding_ladder_rating, ledger_written


@receiver(ledger_written)
def _rate_hand(table: Table, hand: Hand, **_: Any) -> None:
    services.rate_hand(table, hand)


@receiver(finding_ladder_rating)
def _show_rating(user: User, game: str, **_: Any) -> str | None:
    place = selectors.place_of(user, game)
    return f"{place.rating}{'?' * place.provisional}" if place else None


@receiver(account_exporting)
def _export_ratings(user: User, **_: Any) -> dict[str, Any]:
    entrants = Entrant.objects.filter(user=user).order_by("game")
    return {"ladder": list(entrants.values("game", "rating", "deviation", "hands", "rating_alone", "hands_by_level"))}


@receiver(account_erasing)
def _erase_ratings(user: User, **_: Any) -> None:
    Entrant.objects.filter(user=user).delete()
