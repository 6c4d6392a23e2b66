"""A club's house rules, open tables and season table."""

from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime, time
from typing import Any

from django.db.models import Count, Q, QuerySet, Sum
from django.utils import timezone

from accounts.clubs.models import Club
from accounts.clubs.selectors import members_of, tell_apart
from accounts.models import User
from engine.game import AnyGame, Preset
from engine.record import decode_options, decode_rules, encode
from tables.live.change import in_words
from tables.models import LedgerEntry, Table
from tournaments.formats.catalog import FORMATS
from tournaments.models import Notice

Values = Mapping[str, object]


# WAS: A club's own defaults for each game, kept in `Club.house_rules` with every option spelled out.


def house_rules_of(club: Club | None, game: AnyGame) -> dict[str, Any]:
    """`rules` and `options` in full. They are the game's own until the club changes them."""
    return complete_house_rules(game, **(club.house_rules.get(game.name, {}) if club else {}))


def game_for_tables(club: Club, game: AnyGame) -> AnyGame:
    """The game as a rules form should offer it: house rules, where there are any, take the place of its presets."""
    return with_defaults(game, **house_rules_of(club, game)) if game.name in club.house_rules else game


def game_for_tournaments(club: Club | None, game: AnyGame) -> AnyGame:
    """Likewise, with the game's defaults for tournaments wherever the club has changed nothing."""
    plain, house = house_rules_of(None, game), house_rules_of(club, game)
    changed = {name: value for name, value in house["rules"].items() if value != plain["rules"][name]}
    return with_defaults(game, {**game.tournament_rules, **changed}, house["options"])


def with_defaults(game: AnyGame, rules: Values, options: Values) -> AnyGame:
    return replace(game, presets={"house": Preset(rules, options)})


def complete_house_rules(game: AnyGame, rules: Values | None = None, options: Values | None = None) -> dict[str, Any]:
    with in_words():
        _game, decoded = decode_rules({**(rules or {}), "game": game.name})
        return {"rules": encode(decoded), "options": encode(decode_options(game, dict(options or {})))}


# WAS: A club's members-only tables.


def open_tables(club: Club) -> QuerySet[Table]:
    """Those that wait or play, newest first. A tournament lists its own."""
    unfinished = club.tables.filter(finished_at=None, round_table=None)
    return unfinished.prefetch_related("seats__user").order_by("-created_at")


# WAS: A club's table of points, added up from the ledger.


@dataclass(frozen=True, kw_only=True)
class SeasonLine:
    rank: int  # equal points share one
    user: User
    name: str  # namesakes have a mark
    points: int
    hands: int
    wins: int


def season_table(club: Club) -> list[SeasonLine]:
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
