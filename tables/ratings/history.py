"""A person's hands, newest first, as one viewer may see them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Final

from django.db.models import QuerySet

from accounts.clubs.access import clubs_of
from accounts.models import User
from tables import modes
from tables.models import Table
from tables.ratings.models import Result

_BULKY: Final = [
    f"counted__hand__{name}" for name in ("rules", "deal", "players", "table__rules", "table__options", "table__script")
]


@dataclass(frozen=True, kw_only=True)
class Line:
    game: str
    variant: str
    ended_at: datetime | None
    role: str | None
    score: int
    voided: bool
    rated: bool
    rating: int | None
    rating_change: int | None
    table: str | None  # a table's id is its invitation, so it is only for those who may enter
    deal_number: int

    @property
    def title(self) -> str:
        return modes.title_of(self.game, self.variant)


def results_of(user: User, game: str | None = None) -> QuerySet[Result]:
    results = Result.objects.filter(user=user, game=game) if game else Result.objects.filter(user=user)
    return results.order_by("-counted_id")


def lines(results: Sequence[Result], viewer: User | None) -> list[Line]:
    """The same few queries for any number of results."""
    counted_ids = [result.counted_id for result in results]
    # Looked up after the page is cut, so that no join is tempted to sort a whole history.
    joined = Result.objects.select_related("counted__hand__table").defer(*_BULKY)
    full = joined.in_bulk([result.pk for result in results])
    played = set(results_of(viewer).filter(counted__in=counted_ids).values_list("counted", flat=True)) if viewer else ()
    clubs = set(clubs_of(viewer).values_list("pk", flat=True))

    def may_enter(result: Result) -> bool:
        table = result.counted.hand.table
        return result.counted_id in played or table.visibility == Table.Visibility.PUBLIC or table.club_id in clubs

    return [_line(full[result.pk], linked=may_enter(full[result.pk])) for result in results]


def _line(result: Result, *, linked: bool) -> Line:
    counted, hand = result.counted, result.counted.hand
    rated = result.rated and not counted.voided
    return Line(
        game=counted.game,
        variant=counted.variant,
        ended_at=hand.ended_at,
        role=result.role or None,
        score=result.score,
        voided=counted.voided,
        rated=rated,
        rating=result.rating if rated else None,
        rating_change=result.change if rated else None,
        table=hand.table_id if linked else None,
        deal_number=hand.deal_number,
    )
