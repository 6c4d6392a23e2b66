"""A club's house rules (its own defaults for each game), open tables and season table."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime, time
from typing import Any

from django.db.models import Case, Count, F, IntegerField, Q, QuerySet, Sum, When
from django.db.models.fields.json import KT
from django.db.models.functions import Cast
from django.utils import timezone
from msgspec import structs

from accounts.clubs.models import Club
from accounts.clubs.selectors import members_of, tell_apart
from accounts.models import User
from engine.catalog import game_named
from engine.errors import Malformed
from engine.game import AnyGame, Preset
from engine.record import decode_options, decode_rules, encode
from tables.games import preset_named
from tables.live.change import refusing_illegal_actions
from tables.models import LedgerEntry, Table
from tables.wording.games import naming_preset
from tournaments.formats.catalog import FORMATS
from tournaments.models import Notice, Placement, Tournament

Values = Mapping[str, object]


def house_rules_of(club: Club | None, game: AnyGame) -> dict[str, Any]:
    """Returns the complete `rules` and `options`. They are the game's defaults until the club changes them."""
    return complete_house_rules(game, **(club.house_rules.get(game.name, {}) if club else {}))


def game_for_tables(club: Club, game: AnyGame) -> AnyGame:
    """Returns the game for a table's rules form. If the club has house rules, they are its first preset."""
    return with_first_preset(game, "house", **house_rules_of(club, game)) if game.name in club.house_rules else game


def game_for_tournaments(club: Club | None, game: AnyGame) -> AnyGame:
    """Returns the game with its presets as a tournament starts from them. The club's house rules come first."""
    presets = {
        name: structs.replace(preset, rules={**game.tournament_rules, **preset.rules, **preset.tournament_rules})
        for name, preset in game.presets.items()
    }
    if club is None or game.name not in club.house_rules:
        return replace(game, presets=presets)
    plain, house = house_rules_of(None, game), house_rules_of(club, game)
    changed = {name: value for name, value in house["rules"].items() if value != plain["rules"][name]}
    if preset_name := naming_preset(game, house["rules"]):  # what the club only took from a preset changes with it
        preset = game.presets[preset_name]
        taken = {name for name, value in changed.items() if value == preset.rules.get(name)}
        changed |= {name: value for name, value in preset.tournament_rules.items() if name in taken}
    rules = {**game.tournament_rules, **changed}
    return with_first_preset(replace(game, presets=presets), "house", rules, house["options"])


def game_for_editing(tournament: Tournament) -> AnyGame:
    """Returns the game for changing a tournament's rules. Its stored rules are the first preset."""
    game = game_for_tournaments(None, game_named(tournament.rules["game"]))
    return with_first_preset(game, "current", tournament.rules, tournament.options)


def with_first_preset(game: AnyGame, name: str, rules: Values, options: Values) -> AnyGame:
    """Returns a copy of the game with these rules and options as its first preset.

    The game's own presets follow, if it has a choice of them. They take from the new one whatever they do not differ
    in, such as the stake, so that choosing a preset does not undo that.
    """
    own = list(game.presets.values())
    kept_rules = _without_varying(rules, [preset.rules for preset in own])
    kept_options = _without_varying(options, [preset.options for preset in own])

    def adapted(preset: Preset) -> Preset:
        merged = {**preset.rules, **kept_rules, "game": game.name}
        try:
            decode_rules(merged)
        except Malformed:  # the preset cannot be played in this variant
            merged.pop(game.variant_option)
        return structs.replace(preset, rules=merged, options={**preset.options, **kept_options})

    others = {other: adapted(preset) for other, preset in game.presets.items()} if len(own) > 1 else {}
    return replace(game, presets={name: Preset(rules, options), **others})


def complete_house_rules(
    game: AnyGame, rules: Values | None = None, options: Values | None = None, preset: str | None = None
) -> dict[str, Any]:
    """Validates the rules and options, and fills in every missing one from the preset, or else with its default."""
    base = preset_named(game, preset)
    with refusing_illegal_actions():
        _game, decoded = decode_rules({**base.rules, **(rules or {}), "game": game.name})
        return {"rules": encode(decoded), "options": encode(decode_options(game, {**base.options, **(options or {})}))}


def _without_varying(values: Values, presets: list[Values]) -> dict[str, object]:
    return {name: value for name, value in values.items() if len({repr(preset.get(name)) for preset in presets}) == 1}


def open_tables(club: Club) -> QuerySet[Table]:
    """Returns the club's unfinished tables, newest first, except those of tournaments."""
    unfinished = club.tables.filter(finished_at=None, round_table=None)
    return unfinished.prefetch_related("seats__user").order_by("-created_at")


@dataclass(frozen=True, kw_only=True)
class SeasonLine:
    rank: int  # players with equal points have the same rank
    user: User
    name: str  # it has a mark if two members share it
    points: int
    hands: int
    wins: int


def season_table(club: Club) -> list[SeasonLine]:
    """Sums the ledger and the real-card results for each member who has played, best first.

    A duplicate deal counts only once it is released, because a total would reveal its result.
    """
    online = LedgerEntry.objects.filter(hand__table__club=club, hand__released=True)
    at_cards = Placement.objects.filter(round__tournament__club=club, table__scores__isnull=False)
    corrections = Notice.objects.filter(tournament__club=club, kind=Notice.Kind.SCORE_CORRECTED)
    in_match_points = [name for name, format_rules in FORMATS.items() if format_rules.shares_deals]
    corrections = corrections.filter(~Q(tournament__format__in=in_match_points) | Q(details__has_key="final"))
    if club.season_start:
        # Filter by the date of play, so that a late ruling stays in the season that it corrects.
        start = datetime.combine(club.season_start, time.min, timezone.get_default_timezone())
        online = online.filter(hand__ended_at__gte=start)
        at_cards = at_cards.filter(round__started_at__gte=start)
        corrections = corrections.filter(tournament__starts_at__gte=start)

    points = Counter(dict(corrections.values_list("player").annotate(Sum("amount"))))
    hands, wins = Counter[int](), Counter[int]()
    for player, scored, played, won in [*_totals(online, Q(hand__voided=False)), *_totals(_scored(at_cards), Q())]:
        points[player] += scored
        hands[player] += played
        wins[player] += won

    players = sorted((user for user in members_of(club) if user.pk in points), key=lambda user: -points[user.pk])
    names = tell_apart(players, club, for_staff=False)
    sort_keys = [-points[user.pk] for user in players]
    return [
        SeasonLine(
            rank=bisect_left(sort_keys, -points[user.pk]) + 1,
            user=user,
            name=names[user.pk],
            points=points[user.pk],
            hands=hands[user.pk],
            wins=wins[user.pk],
        )
        for user in players
    ]


def _totals(results: QuerySet[Any], counts: Q) -> list[tuple[int, int, int, int]]:
    """Returns each user with their points, and how many of their results count and were won."""
    played, won = Count("pk", filter=counts or None), Count("pk", filter=counts & Q(amount__gt=0))
    return list(results.values_list("user").annotate(points=Sum("amount"), played=played, won=won))


def _scored(seats: QuerySet[Placement]) -> QuerySet[Placement]:
    """Gives each real-card seat its round's score as `amount`, so that the database can add up years of them."""
    numbers = seats.values_list("seat", flat=True).distinct()
    cases = (When(seat=seat, then=Cast(KT(f"scores__{seat}"), IntegerField())) for seat in numbers)
    return seats.alias(scores=F("table__scores")).alias(amount=Case(*cases, default=0))
