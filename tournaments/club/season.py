"""A club's table of points, added up from the ledger."""

from bisect import bisect_left
from dataclasses import dataclass
from datetime import datetime, time

from django.db.models import Count, Q, Sum
from django.utils import timezone

from accounts.clubs.access import members_of
from accounts.clubs.models import Club
from accounts.clubs.namesakes import tell_apart
from accounts.models import User
from tables.models import LedgerEntry
from tournaments.formats.catalog import FORMATS
from tournaments.models import Notice


@dataclass(frozen=True, kw_only=True)
class SeasonLine:
    rank: int  # equal points share one
    user: User
    name: str  # namesakes have a mark
    points: int
    hands: int
    wins: int


def table_of(club: Club) -> list[SeasonLine]:
    """The members who have played, best first. A shared deal counts once released: a total would give it away."""
    entries = LedgerEntry.objects.filter(hand__table__club=club, hand__released=True)
    corrections = Notice.objects.filter(tournament__club=club, kind=Notice.Kind.SCORE_CORRECTED)
    in_match_points = [name for name, system in FORMATS.items() if system.shares_deals]
    corrections = corrections.exclude(tournament__format__in=in_match_points)
    if club.season_start:
        # By the date of play, so that a late ruling stays in the season of what it corrects.
        start = datetime.combine(club.season_start, time.min, timezone.get_default_timezone())
        entries = entries.filter(hand__ended_at__gte=start)
        corrections = corrections.filter(tournament__starts_at__gte=start)

    stands = Q(hand__voided=False)
    totals = entries.values_list("user").annotate(
        points=Sum("amount"), hands=Count("pk", filter=stands), wins=Count("pk", filter=stands & Q(amount__gt=0))
    )
    points = dict(corrections.values_list("player").annotate(Sum("amount")))
    hands, wins = {}, {}
    for player, scored, played, won in totals:
        points[player], hands[player], wins[player] = points.get(player, 0) + scored, played, won

    players = sorted((user for user in members_of(club) if user.pk in points), key=lambda user: -points[user.pk])
    names = tell_apart(players, club, for_staff=False)
    ladder = [-points[user.pk] for user in players]
    return [
        SeasonLine(
            rank=bisect_left(ladder, -points[user.pk]) + 1,
            user=user,
            name=names[user.pk],
            points=points[user.pk],
            hands=hands.get(user.pk, 0),
            wins=wins.get(user.pk, 0),
        )
        for user in players
    ]
