"""Reading the ladder."""

from dataclasses import dataclass
from typing import Final

from django.db.models import Q, QuerySet

from accounts.models import User
from engine.game import LEVELS
from tables.ladder import skill
from tables.ladder.models import Entrant

SHOWN: Final = 100  # accounts


@dataclass(frozen=True, kw_only=True)
class Place:
    """A bot account, or one of the site's levels."""

    rating: int
    rank: int | None = None  # among accounts
    user: User | None = None
    bot: str | None = None
    deviation: int = 0
    provisional: bool = False
    hands: int | None = None
    hands_alone: int | None = None


def ladder(game: str) -> list[Place]:
    """The best accounts with the site's levels among them. Provisional ratings come last."""
    best = _entrants(game).order_by("provisional", "-rating", "user_id")[:SHOWN]
    places = [Place(bot=level, rating=round(skill.of_level(game, level).overall.rating)) for level in LEVELS]
    places += [_place(entrant, rank) for rank, entrant in enumerate(best, 1)]
    return sorted(places, key=lambda place: (place.provisional, -place.rating))


def place_of(user: User | None, game: str) -> Place | None:
    own = _entrants(game).filter(user=user).first() if user and user.is_bot else None
    if own is None:
        return None
    higher = Q(rating__gt=own.rating) | Q(rating=own.rating, user__lt=own.user_id)
    ahead = Q(provisional=False) | higher if own.provisional else Q(provisional=False) & higher
    return _place(own, _entrants(game).filter(ahead).count() + 1)


def _entrants(game: str) -> QuerySet[Entrant]:
    return Entrant.objects.filter(game=game, hands__gt=0, user__is_active=True).select_related("user")


def _place(entrant: Entrant, rank: int) -> Place:
    return Place(
        rank=rank,
        user=entrant.user,
        rating=round(entrant.rating),
        deviation=round(entrant.deviation),
        provisional=entrant.provisional,
        hands=entrant.hands,
        hands_alone=entrant.hands_alone,
    )
