"""A tournament's settings, state and rounds."""

import threading
from collections.abc import Iterator
from itertools import groupby
from typing import Annotated, Final, TypedDict, cast

from cachetools import TTLCache, cached
from django.db.models import CharField, Count
from django.db.models.functions import Coalesce
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from msgspec import Meta
from rest_framework import serializers

from accounts.common.api import RequestBody, Time, UserJSON, one_of, with_description
from accounts.common.errors import Missing
from accounts.common.pacing import batched, paced
from accounts.models import User
from tables.api.answers import ListedTable, Options, Rules
from tables.api.views import describe_tables
from tables.models import Seat, Table
from tables.snapshot import occupant_of
from tables.wording import table_title
from tournaments import models, wording
from tournaments.api.serializers.players import (
    Standing,
    TournamentEntry,
    encoded_list,
    show_entry,
    show_standings,
    show_user,
)
from tournaments.api.serializers.teams import TeamStanding, show_team_standings
from tournaments.formats.catalog import Measure
from tournaments.selectors import access, lists
from tournaments.selectors.stamps import Stamp, stamp_of
from tournaments.selectors.standings import standings_of
from tournaments.services import entries

_CACHE_SECONDS: Final = 10  # any change except a player's new name also changes the stamp


class ListQuery(RequestBody):
    club = serializers.CharField(required=False, help_text="Only those of the club with this id.")
    status = serializers.ChoiceField(
        models.Tournament.Status.values, required=False, help_text="Only those with this status."
    )
    entered = serializers.BooleanField(default=False, help_text="Only those that the caller has entered.")


class TournamentSummary(TypedDict):
    id: Annotated[str, with_description("The tournament's id.")]
    club: Annotated[str | None, with_description("Null for one of the site's.")]
    name: Annotated[str, with_description("The tournament's name.")]
    description: Annotated[str, with_description("Plain text, on several lines.")]
    place: Annotated[str, with_description("Where the players meet; it may be empty.")]
    venue: Annotated[str, one_of(models.Tournament.Venue.values), with_description("Online, or with real cards.")]
    format: Annotated[
        str, one_of(models.Tournament.FormatName.values), with_description("How players are paired and ranked.")
    ]
    status: Annotated[
        str, one_of(models.Tournament.Status.values), with_description("`scheduled` until round 1 is open.")
    ]
    paused: Annotated[bool, with_description("No clock runs, and no round opens.")]
    waiting_for_players: Annotated[
        bool, with_description("It has paused itself, and goes on when most of them are back.")
    ]
    rules: Rules
    options: Options
    rounds: Annotated[int, with_description("Without those of the final.")]
    total_rounds: Annotated[int, with_description("With those of the final.")]
    final_stage: Annotated[
        Annotated[str, one_of(models.Tournament.FinalName.values)] | None,
        with_description("What follows the `rounds`, if anything."),
    ]
    finalists: Annotated[int | None, with_description("Null without a final.")]
    final_rounds: Annotated[int | None, with_description("Null without a final.")]
    carry_scores: Annotated[bool, with_description("Whether finalists keep their score.")]
    round_start: Annotated[
        str,
        one_of(models.Tournament.RoundStart.values),
        with_description("`by_hand`: each round waits for an organiser."),
    ]
    round_dates: Annotated[list[Time | None], with_description("From round 2. Null: it follows the round before.")]
    time_limit: Annotated[int | None, with_description("Minutes for a round.")]
    hands_per_round: Annotated[int, with_description("At each table.")]
    clock: Annotated[int, with_description("Seconds for a turn.")]
    break_seconds: Annotated[int, with_description("Between rounds.")]
    min_players: Annotated[int, with_description("The fewest with whom it starts.")]
    max_players: Annotated[int | None, with_description("Null for no limit.")]
    spares: Annotated[
        str, one_of(models.Tournament.Spares.values), with_description("What becomes of those who do not fill a table.")
    ]
    opponents: Annotated[
        str, one_of(models.Tournament.Opponents.values), with_description("`bots`: each player meets the same bots.")
    ]
    starts_at: Annotated[str, Meta(description="In `time_zone`.", extra_json_schema={"format": "date-time"})]
    time_zone: Annotated[str, with_description("An IANA name.")]
    weekly: Annotated[bool, with_description("Whether it is held again each week.")]
    previous: Annotated[str | None, with_description("The id of the week before's.")]
    check_in_opens_at: Annotated[Time, with_description("For the start, or for the date that a league waits for.")]
    round: Annotated[int, with_description("The latest; 0 before the start.")]
    opening: Annotated[bool, with_description("The next round's tables are being opened. It counts once all are.")]
    next_round_at: Annotated[Time | None, with_description("Only during a break that ends by itself.")]
    awaits_organiser: Annotated[bool, with_description("It is in a break that lasts until `next-round/`.")]
    round_ends_at: Annotated[Time | None, with_description("When the time limit runs out. A pause moves it on.")]
    finished_at: Annotated[Time | None, with_description("Null until it is over.")]


class RoundSummary(TypedDict):
    round: Annotated[int, with_description("From 1.")]
    stake: Annotated[int, with_description("It multiplies this round's scores.")]
    started_at: Annotated[Time, with_description("When it opened.")]
    finished_at: Annotated[Time | None, with_description("Null until it is over.")]
    tables: Annotated[list[str], with_description("Their ids.")]


class RoundTable(ListedTable):
    number: Annotated[int, with_description("Within the round, from 1.")]
    scores: Annotated[list[int] | None, with_description("A real-card table's, by seat, once they are in.")]


class RoundSeating(TypedDict):
    round: Annotated[int, with_description("From 1.")]
    tables: Annotated[list[RoundTable], with_description("In the order of their numbers, from 1.")]
    byes: Annotated[list[UserJSON], with_description("Who sits this round out.")]


class TieBreak(TypedDict):
    code: Annotated[Measure, with_description("What is compared.")]
    text: Annotated[str, with_description("For a person, in their language.")]


class Tournament(TournamentSummary):
    server_time: Annotated[Time, with_description("Count down from this, not from your own clock.")]
    cancel_reason: Annotated[str | None, with_description("For a person to read, if it was cancelled.")]
    following: Annotated[str | None, with_description("The id of the next week's, once it is on the calendar.")]
    is_organiser: Annotated[bool, with_description("Whether the caller may run it.")]
    entry: Annotated[TournamentEntry | None, with_description("The caller's.")]
    table: Annotated[str | None, with_description("The id of the table at which the caller should be playing.")]
    entry_counts: Annotated[dict[str, int], with_description("By status.")]
    pairings: Annotated[list[RoundSummary], with_description("The rounds so far.")]
    tie_breaks: Annotated[list[TieBreak], with_description("What ranks the players, in order.")]
    final: Annotated[bool, with_description("It has finished, and so have its standings.")]
    standings: Annotated[list[Standing], with_description("Best first.")]
    team_best: Annotated[int | None, with_description("How many of a team's scores count. Null for all.")]
    team_standings: Annotated[list[TeamStanding], with_description("Best first. Empty if there are no teams.")]
    results_public: Annotated[bool, with_description("An organiser has published the results beyond the club.")]


def show_summary(tournament: models.Tournament) -> TournamentSummary:
    round_number = _whole_rounds(tournament)
    is_starting = tournament.is_opening and not (round_number or tournament.paused)
    return {
        "id": tournament.id,
        "club": tournament.club_id,
        "name": tournament.name,
        "description": tournament.description,
        "place": tournament.place,
        "venue": tournament.venue,
        "format": tournament.format,
        "status": models.Tournament.Status.SCHEDULED if is_starting else tournament.status,
        "paused": tournament.paused,
        "waiting_for_players": tournament.silent_since is not None,
        "rules": tournament.rules,
        "options": tournament.options,
        "rounds": tournament.qualifying_rounds,
        "total_rounds": tournament.round_count,
        "final_stage": tournament.final or None,
        "finalists": tournament.finalists or None,
        "final_rounds": tournament.final_rounds or None,
        "carry_scores": tournament.carry_scores,
        "round_start": models.Tournament.RoundStart.BY_HAND if tournament.opens_by_hand else tournament.round_start,
        "round_dates": [tournament.date_of(number) for number in range(2, tournament.round_count + 1)],
        "time_limit": tournament.time_limit,
        "hands_per_round": tournament.hands_per_round,
        "clock": tournament.clock,
        "break_seconds": tournament.break_seconds,
        "min_players": tournament.min_players,
        "max_players": tournament.max_players,
        "spares": tournament.spares,
        "opponents": tournament.opponents,
        "starts_at": tournament.starts_at.astimezone(tournament.zone).isoformat(),
        "time_zone": tournament.time_zone,
        "weekly": tournament.weekly,
        "previous": tournament.previous_id,
        "check_in_opens_at": tournament.check_in_opens_at,
        "round": round_number,
        "opening": tournament.is_opening,
        "next_round_at": tournament.next_round_at,
        "awaits_organiser": tournament.awaits_organiser,
        "round_ends_at": tournament.round_ends_at,
        "finished_at": tournament.finished_at,
    }


def show_tournament(tournament: models.Tournament, reader: User, *, is_organiser: bool) -> Tournament:
    own = reader.tournament_entries.filter(tournament=tournament).first()  # from this side, it knows its user
    seat = entries.seat_of(tournament, reader) if tournament.round_number else None
    cancellation, standings = lists.cancellation_of(tournament), standings_of(tournament)
    counts, following = _counts_and_following(tournament.id, tournament.version)
    return {
        **show_summary(tournament),
        "server_time": timezone.now(),
        "cancel_reason": wording.sentence(cancellation) if cancellation else None,
        "following": following,
        "is_organiser": is_organiser,
        "entry": show_entry(own) if own else None,
        "table": seat.table_id if seat else None,
        "entry_counts": {status: counts.get(status, 0) for status in models.Entry.Status.values},
        "pairings": _show_rounds(stamp_of(tournament), _whole_rounds(tournament)),
        "tie_breaks": cast(list[TieBreak], wording.tie_breaks(tournament)),
        "final": standings.final,
        "standings": show_standings(standings),
        "team_best": tournament.team_best,
        "team_standings": show_team_standings(standings, tournament.id),
        "results_public": tournament.results_public,
    }


def show_seating(tournament: models.Tournament, number: int) -> RoundSeating:
    if not 1 <= number <= _whole_rounds(tournament):
        raise Missing("no_such_round", _("That round has not been paired."))
    return _show_seating(stamp_of(tournament), number, get_language())


def _whole_rounds(tournament: models.Tournament) -> int:
    """A program takes a round's list of tables to be complete, so it is not shown a round that is still opening."""
    return tournament.round_number - tournament.is_opening


@cached(TTLCache(maxsize=64, ttl=_CACHE_SECONDS), condition=threading.Condition())
def _counts_and_following(tournament_id: str, _version: int) -> tuple[dict[str, int], str | None]:
    counts = models.Entry.objects.filter(tournament=tournament_id).values_list("status").annotate(Count("pk"))
    return dict(counts), models.Tournament.objects.filter(previous=tournament_id).values_list("id", flat=True).first()


@cached(TTLCache(maxsize=16, ttl=_CACHE_SECONDS), condition=threading.Condition())
def _show_seating(stamp: Stamp, number: int, _language: str) -> RoundSeating:
    tournament = access.find(stamp.tournament_id)
    described = encoded_list((_tables_at_cards if tournament.is_cards else _tables_online)(tournament, number))
    return {"round": number, "tables": described, "byes": [show_user(user) for user in lists.byes(tournament, number)]}


def _tables_online(tournament: models.Tournament, round_number: int) -> Iterator[RoundTable]:
    tables = Table.objects.filter(round_table__round__tournament=tournament, round_table__round__number=round_number)
    rows = list(paced(tables.order_by("round_table__number").iterator()))
    for number, table in enumerate((table for batch in batched(rows, 20) for table in describe_tables(batch)), 1):
        yield {**table, "number": number, "scores": None}


def _tables_at_cards(tournament: models.Tournament, round_number: int) -> Iterator[RoundTable]:
    rules = {**tournament.rules, "stake": tournament.rounds.get(number=round_number).stake}
    title = table_title(rules)
    for table, seats in groupby(lists.seats_at_cards(tournament, round_number).iterator(), lambda seat: seat.table):
        assert table is not None
        yield {
            "id": table.public_id,
            "title": title,
            "status": Table.Status.PLAYING
            if table.scores is None and not tournament.is_over
            else Table.Status.FINISHED,
            "rules": rules,
            "options": tournament.options,
            "hands": tournament.hands_per_round,
            "clock": tournament.clock,
            "seats": [occupant_of(Seat(user=seat.user)) for seat in seats],
            "number": table.number,
            "scores": table.scores,
        }


@cached(TTLCache(maxsize=64, ttl=_CACHE_SECONDS), condition=threading.Condition())
def _show_rounds(stamp: Stamp, count: int) -> list[RoundSummary]:
    rounds = models.Round.objects.filter(tournament=stamp.tournament_id, number__lte=count)
    return encoded_list(
        {
            "round": played.number,
            "stake": played.stake,
            "started_at": played.started_at,
            "finished_at": played.finished_at,
            "tables": list(
                paced(
                    played.tables.values_list(Coalesce("table", "code", output_field=CharField()), flat=True).iterator()
                )
            ),
        }
        for played in rounds
    )
