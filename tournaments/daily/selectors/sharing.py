"""A result that its player shares. The link is signed, so nobody can look up a result that was not shared."""

from datetime import date
from typing import Final, NamedTuple

from django.core.signing import BadSignature, Signer

from accounts.models import User
from tournaments.daily.models import Try
from tournaments.daily.selectors import days, standings

_SALT: Final = "dizhu.daily"


class SharedResult(NamedTuple):
    """It says nothing about the cards: only totals, and whether each deal was above or below par."""

    player: User
    progress: days.Progress
    streak: int
    rank: int | None
    url: str


def link_to(own: Try) -> str:
    return f"{own.day.get_absolute_url()}&shared={Signer(salt=_SALT).sign(str(own.pk))}"


def shared_result(game: str, on: date, token: str) -> SharedResult | None:
    """Returns None if the token is not of a finished try of that day. The page is then shown without a result."""
    try:
        try_id = Signer(salt=_SALT).unsign(token)
    except BadSignature:
        return None
    finished = Try.objects.filter(day__game=game, day__date=on, score__isnull=False, user__is_active=True)
    own = finished.filter(pk=int(try_id)).select_related("user", "day").first()
    if own is None:
        return None
    place = standings.standings(own.day, own).own
    progress, streak = days.progress(game, on, own.user), days.streaks(own.user, on)[game]
    return SharedResult(own.user, progress, streak, place.rank if place else None, link_to(own))
