"""Creating a tournament from a `Plan`, and validating its settings."""

from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cache
from typing import Any, Final
from zoneinfo import ZoneInfo, available_timezones

from django.utils.translation import gettext as _

from accounts.clubs.models import Club
from accounts.clubs.services.clubs import clean_text, locked
from accounts.common import text
from accounts.common.errors import InvalidField
from accounts.models import User
from accounts.sanctions.selectors import require_not_muted
from engine.catalog import game_named
from engine.record import decode_options, decode_rules, encode
from tables.games import preset_named
from tables.live.change import refusing_illegal_actions
from tables.models.table import DEFAULT_CLOCK, MAX_CLOCK, MAX_HANDS
from tournaments.models import Tournament
from tournaments.models.tournament import (
    DEFAULT_BREAK,
    DEFAULT_ROUNDS,
    MAX_BREAK,
    MAX_DESCRIPTION,
    MAX_NAME,
    MAX_PLACE,
    MAX_PLAYERS,
    MAX_ROUNDS,
    MAX_TIME_LIMIT,
)
from tournaments.seasons.selectors import game_for_tournaments
from tournaments.selectors import access
from tournaments.services import dates, schedule

DEFAULT_ZONE: Final = "Asia/Shanghai"
_FINAL_SHRINKS_BY: Final = 3  # by default a knockout final has this many tables, and a round for each such cut
_RANGES: Final = {
    "rounds": (1, MAX_ROUNDS),
    "hands_per_round": (1, MAX_HANDS),
    "clock": (1, MAX_CLOCK),
    "break_seconds": (0, MAX_BREAK),
    "min_players": (1, MAX_PLAYERS),
    "max_players": (1, MAX_PLAYERS),
    "time_limit": (1, MAX_TIME_LIMIT),
    "finalists": (1, MAX_PLAYERS),
    "final_rounds": (1, MAX_ROUNDS),
}
_CHOICES: Final = {
    "format": Tournament.FormatName,
    "spares": Tournament.Spares,
    "opponents": Tournament.Opponents,
    "venue": Tournament.Venue,
    "round_start": Tournament.RoundStart,
    "final_stage": Tournament.FinalName,
}
_STORED_AS_GIVEN: Final = (
    "venue",
    "format",
    "round_start",
    "time_limit",
    "opponents",
    "clock",
    "break_seconds",
    "max_players",
    "time_zone",
    "weekly",
    "exhibition",
)


@dataclass(frozen=True, kw_only=True)
class Plan:
    """The settings that an organiser chooses.

    `rules` (which names the game) and `options` override the preset, which by default is the club's house rules.
    """

    name: str
    rules: Mapping[str, object]
    starts_at: datetime  # a naive time is in `time_zone`
    options: Mapping[str, object] = field(default_factory=dict)
    preset: str | None = None
    description: str = ""
    place: str = ""
    venue: str = Tournament.Venue.ONLINE
    format: str = Tournament.FormatName.SWISS
    rounds: int = DEFAULT_ROUNDS  # without those of the final
    hands_per_round: int | None = None  # by default each seat bids first once
    clock: int = DEFAULT_CLOCK
    break_seconds: int = DEFAULT_BREAK
    time_zone: str = DEFAULT_ZONE
    weekly: bool = False
    min_players: int | None = None  # by default one table
    max_players: int | None = None
    spares: str | None = None  # by default a bye in a Swiss, and bots otherwise
    opponents: str = Tournament.Opponents.PEOPLE  # bots only in a duplicate tournament
    round_start: str = Tournament.RoundStart.AUTOMATIC  # with real cards, the organiser opens each round anyway
    round_dates: Sequence[datetime | None] = ()  # from round 2; a round with None follows the one before
    time_limit: int | None = None  # minutes for a round
    final_stage: str | None = None
    finalists: int | None = None  # only for a knockout
    final_rounds: int | None = None
    carry_scores: bool = False
    exhibition: bool = False  # every seat is auto-played, and nobody is dropped for it


def create(organiser: User, club: Club | None, plan: Plan) -> Tournament:
    """Creates a tournament. A bad value raises `InvalidField` with the name in `Plan`; bad rules raise `Refused`."""
    with locked(club) if club else nullcontext():  # so that a club that is closing also cancels this one
        access.require_organiser(club, organiser)
        require_not_muted(organiser)  # the players would read the name
        tournament = Tournament(club=club, created_by=organiser)
        store(tournament, plan)
    return tournament


def store(tournament: Tournament, plan: Plan) -> None:
    """Validates the plan, and saves a new tournament with it. The caller checks permission."""
    apply_settings(tournament, plan)
    set_start(tournament, plan)
    dates.set_all(tournament, plan.round_dates)
    tournament.due_at = schedule.next_due_time(tournament)
    tournament.save(force_insert=True)


def plan_of(tournament: Tournament) -> Plan:
    """Returns the plan that would create this tournament.

    A value that equals its default for this format and table size is None, so that it follows a change of either.
    """
    hands, least = tournament.hands_per_round, tournament.min_players
    finalists, final_rounds = tournament.finalists, tournament.final_rounds
    return Plan(
        **{name: getattr(tournament, name) for name in _STORED_AS_GIVEN},
        name=tournament.name,
        rules=tournament.rules,
        options=tournament.options,
        description=tournament.description,
        place=tournament.place,
        rounds=tournament.qualifying_rounds,
        round_dates=dates.local_dates(tournament),
        final_stage=tournament.final or None,
        finalists=None if finalists == _default_finalists(tournament) else finalists,
        final_rounds=None if final_rounds == _default_final_rounds(tournament) else final_rounds,
        carry_scores=tournament.carry_scores,
        hands_per_round=None if hands == tournament.table_size else hands,
        min_players=None if least == _default_min_players(tournament) else least,
        spares=None if tournament.spares == _default_spares(tournament) else tournament.spares,
        starts_at=tournament.starts_at.astimezone(tournament.zone).replace(tzinfo=None),
    )


def apply_settings(tournament: Tournament, plan: Plan) -> None:
    """Validates the plan and copies it to the tournament, except for the start time and the rounds' dates."""
    _check_values(plan)
    for name in _STORED_AS_GIVEN:
        setattr(tournament, name, getattr(plan, name))
    tournament.rules, tournament.options = _full_rules(tournament.club, plan)
    tournament.name = required_line("name", plan.name, MAX_NAME)
    tournament.description = clean_text("description", plan.description.replace("\r\n", "\n"), MAX_DESCRIPTION)
    tournament.place = clean_text("place", " ".join(plan.place.split()), MAX_PLACE)
    _set_rounds(tournament, plan)
    tournament.spares = plan.spares or _default_spares(tournament)
    tournament.hands_per_round = plan.hands_per_round or tournament.table_size
    tournament.min_players = plan.min_players or _default_min_players(tournament)
    _check_combination(tournament)


def set_start(tournament: Tournament, plan: Plan) -> None:
    local = dates.checked(tournament, "starts_at", plan.starts_at)
    tournament.planned_date, tournament.planned_time = local.date(), local.time()
    tournament.starts_at = local.astimezone(UTC)


def start_of(plan: Plan) -> datetime:
    return plan.starts_at if plan.starts_at.tzinfo else plan.starts_at.replace(tzinfo=ZoneInfo(plan.time_zone))


@cache
def time_zones() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})


def check_range(name: str, value: int, least: int, most: int) -> None:
    if not least <= value <= most:
        message = _("Choose a number from %(least)d to %(most)d.") % {"least": least, "most": most}
        raise InvalidField(name, "out_of_range", message)


def required_line(field: str, typed: str, most: int) -> str:
    """Returns the text on one line. Raises `InvalidField` if it is empty or longer than `most`."""
    line = clean_text(field, " ".join(typed.split()), most)
    if not text.is_visible(line):
        raise InvalidField(field, f"{field}_required", _("Please fill this in."))
    return line


def _check_values(plan: Plan) -> None:
    for name, (least, most) in _RANGES.items():
        if getattr(plan, name) is not None:
            check_range(name, getattr(plan, name), least, most)
    for name, choices in _CHOICES.items():
        if getattr(plan, name) not in (None, *choices.values):
            message = _("Choose one of these: %(choices)s.") % {"choices": ", ".join(choices.values)}
            raise InvalidField(name, "unknown_choice", message)
    if plan.time_zone not in time_zones():
        raise InvalidField("time_zone", "unknown_time_zone", _("Name a time zone, such as Asia/Shanghai."))


def _set_rounds(tournament: Tournament, plan: Plan) -> None:
    """Without a final, the settings for one are ignored. So is the number of finalists for a final table."""
    tournament.final, tournament.carry_scores = plan.final_stage or "", bool(plan.final_stage) and plan.carry_scores
    chosen = plan.finalists if plan.final_stage == Tournament.FinalName.KNOCKOUT else None
    tournament.finalists = chosen or _default_finalists(tournament)
    tournament.final_rounds = (plan.final_rounds if plan.final_stage else None) or _default_final_rounds(tournament)
    tournament.round_count = plan.rounds + tournament.final_rounds
    if tournament.round_count > MAX_ROUNDS:
        message = _("A tournament has at most %(most)d rounds.") % {"most": MAX_ROUNDS}
        raise InvalidField("rounds", "out_of_range", message)
    if tournament.finalists % tournament.table_size:
        message = _("The finalists must fill whole tables. Choose a multiple of %(size)d.")
        raise InvalidField("finalists", "out_of_range", message % {"size": tournament.table_size})


def _check_combination(tournament: Tournament) -> None:
    if tournament.final and tournament.format_rules.survivors:
        raise InvalidField("final_stage", "incompatible_settings", _("A knockout already ends in a final table."))
    if tournament.is_cards and tournament.format_rules.shares_deals:
        raise InvalidField("format", "incompatible_settings", _("With real cards, choose a Swiss or a knockout."))
    if tournament.is_cards and tournament.spares == Tournament.Spares.BOTS:
        raise InvalidField("spares", "incompatible_settings", _("Bots cannot play with real cards."))
    if tournament.opponents == Tournament.Opponents.BOTS and not tournament.format_rules.shares_deals:
        message = _("Only in a duplicate event can each person play against bots.")
        raise InvalidField("opponents", "needs_duplicate", message)
    check_range("min_players", tournament.min_players, tournament.min_players_to_play, MAX_PLAYERS)
    if tournament.max_players is not None:
        check_range("max_players", tournament.max_players, tournament.min_players, MAX_PLAYERS)


def _full_rules(club: Club | None, plan: Plan) -> tuple[Any, Any]:
    """Merges the game's tournament defaults, the house rules or a preset, and the plan. Later ones win."""
    with refusing_illegal_actions():
        game = game_named(plan.rules.get("game"))
        preset = preset_named(game_for_tournaments(club, game), plan.preset)
        _game, rules = decode_rules({**preset.rules, **plan.rules})
        return encode(rules), encode(decode_options(game, {**preset.options, **plan.options}))


def _default_spares(tournament: Tournament) -> str:
    """A bye is harmless in a Swiss. In a knockout it would decide a cut; in a duplicate it gives no result."""
    gets_a_bye = tournament.is_cards or tournament.format == Tournament.FormatName.SWISS
    return Tournament.Spares.BYE if gets_a_bye else Tournament.Spares.BOTS


def _default_finalists(tournament: Tournament) -> int:
    tables = {Tournament.FinalName.TABLE.value: 1, Tournament.FinalName.KNOCKOUT.value: _FINAL_SHRINKS_BY}
    return tables.get(tournament.final, 0) * tournament.table_size


def _default_final_rounds(tournament: Tournament) -> int:
    tables = tournament.finalists // tournament.table_size
    return next(cuts + 1 for cuts in range(MAX_ROUNDS) if _FINAL_SHRINKS_BY**cuts >= tables) if tournament.final else 0


def _default_min_players(tournament: Tournament) -> int:
    return 1 if tournament.opponents == Tournament.Opponents.BOTS else tournament.table_size
