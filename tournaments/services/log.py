"""The log that players see. `tournaments.wording.sentence` puts a line of it into words."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from django.db.models import QuerySet

from accounts.clubs.namesakes import tell_apart
from accounts.models import User
from tournaments import wording
from tournaments.models import Notice, Tournament


class LogLine(NamedTuple):
    made_at: datetime
    text: str


def notices_of(tournament: Tournament) -> QuerySet[Notice]:
    """Oldest first, with all that their wording needs."""
    return tournament.notices.select_related("by", "player", "substitute", "table__round").order_by("pk")


def told(tournament: Tournament, notices: Iterable[Notice], *, for_staff: bool = False) -> list[LogLine]:
    """The notices in words, with namesakes told apart."""
    notices = list(notices)
    named = [user for notice in notices for user in (notice.by, notice.player, notice.substitute) if user]
    names = names_of(tournament, named, for_staff=for_staff) if named else {}
    return [LogLine(notice.made_at, wording.sentence(notice, names)) for notice in notices]


def names_of(tournament: Tournament, users: list[User], *, for_staff: bool) -> dict[int, str]:
    """Labels by user id, which tell each of `users` apart from any entrant or club member of the same name."""
    same_name = User.objects.filter(display_name__in={user.display_name for user in users})
    entrants = same_name.filter(tournament_entries__tournament=tournament)
    return tell_apart([*users, *entrants], tournament.club, for_staff=for_staff)


def cancellation_of(tournament: Tournament) -> Notice | None:
    if tournament.status != Tournament.Status.CANCELLED:
        return None
    return notices_of(tournament).filter(kind__in=[Notice.Kind.CANCELLED, Notice.Kind.TOO_FEW_CAME]).first()
