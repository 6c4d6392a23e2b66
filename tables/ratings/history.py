"""A person's hands, newest first, as one viewer may see them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Final

from django.db.models import QuerySet

from accounts.models import User
from tables import modes
from tables.ratings.models import Result
from tables.replays.access import listed_for

_BULKY: Final = [f"counted__hand__{name}" for name in ("rules", "deal", "players")]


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
    # Looked up after the page is cut, so that no join is tempted to sort a whole history.
    joined = Result.objects.select_related("counted__hand").defer(*_BULKY)
    full = joined.in_bulk([result.pk for result in results])
    hand_ids = {result.pk: result.counted.hand_id for result in full.values()}
    linked = set(listed_for(viewer).filter(pk__in=hand_ids.values()).values_list("pk", flat=True))
    return [_line(full[result.pk], linked=hand_ids[result.pk] in linked) for result in results]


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
