"""What the API answers."""

from collections import defaultdict
from typing import cast

from django.db.models import Count
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.api.serializers import UserSerializer
from accounts.common.errors import Missing
from accounts.models import User
from tables.api.views import listed
from tables.models import Table
from tournaments import wording
from tournaments.api import serializers
from tournaments.api.serializers import (
    RoundSeating,
    RoundSummary,
    Standing,
    StandingWithHands,
    TieBreak,
    TournamentEntry,
    TournamentNotice,
    TournamentSummary,
)
from tournaments.formats.standings import ScoredHand
from tournaments.models import Entry, Notice, RoundTable, Tournament
from tournaments.selectors import access, lists
from tournaments.selectors.standings import Line, standings_of
from tournaments.services import entries

_user = UserSerializer().to_representation  # made once: building its fields costs more than a whole line


def summary(tournament: Tournament) -> TournamentSummary:
    return {
        "id": tournament.id,
        "club": tournament.club_id,
        "name": tournament.name,
        "format": tournament.format,
        "status": tournament.status,
        "paused": tournament.paused,
        "waiting_for_players": tournament.silent_since is not None,
        "rules": tournament.rules,
        "options": tournament.options,
        "rounds": tournament.round_count,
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
        "round": tournament.round_number,
        "next_round_at": tournament.next_round_at,
        "finished_at": tournament.finished_at,
    }


def detail(tournament: Tournament, reader: User) -> serializers.Tournament:
    own, seat = entries.entry_of(tournament, reader), entries.seat_of(tournament, reader)
    cancellation, standings = lists.cancellation_of(tournament), standings_of(tournament)
    counts = dict(tournament.entries.values_list("status").annotate(Count("pk")))
    return {
        **summary(tournament),
        "server_time": timezone.now(),
        "cancel_reason": wording.sentence(cancellation) if cancellation else None,
        "following": Tournament.objects.filter(previous=tournament).values_list("id", flat=True).first(),
        "is_organiser": access.is_organiser(tournament, reader),
        "entry": entry(own) if own else None,
        "table": seat.table_id if seat else None,
        "entry_counts": {status: counts.get(status, 0) for status in Entry.Status.values},
        "pairings": _pairings(tournament),
        "tie_breaks": cast(list[TieBreak], wording.tie_breaks(tournament)),
        "final": standings.final,
        "standings": [_standing(line) for line in standings.lines],
    }


def entry(row: Entry) -> TournamentEntry:
    return {
        "user": _user(row.user),
        "status": row.status,
        "registered_at": row.registered_at,
        "checked_in_at": row.checked_in_at,
        "withdrawn_by_organiser": row.withdrawn_by_organiser,
    }


def _standing(line: Line) -> Standing:
    figures = line.standing
    return {
        "rank": figures.rank,
        "user": _user(line.entry.user),
        "status": line.entry.status,
        "played": figures.played,
        "score": round(figures.score),
        "exact_score": float(figures.score),
        "byes": len(figures.byes),
        "bye_score": sum(figures.byes.values()),
        "correction": figures.correction,
        "points": figures.points,
        "wins": figures.wins,
        "opponents": round(figures.opponents),
        "lot": figures.lot,
        "by_lot": figures.lot_place is not None,
        "cut_after": line.entry.cut_after,
        "cut_by": line.entry.cut_by or None,
    }


def standing_with_hands(line: Line) -> StandingWithHands:
    return {**_standing(line), "hands": [_hand(hand) for hand in line.standing.hands]}


def _hand(hand: ScoredHand) -> serializers.ScoredHand:
    return cast(
        serializers.ScoredHand, {**hand._asdict(), "score": round(hand.score), "exact_score": float(hand.score)}
    )


def notices(tournament: Tournament, rows: list[Notice]) -> list[TournamentNotice]:
    return [_notice(row, line.text) for row, line in zip(rows, lists.told(tournament, rows), strict=True)]


def _notice(row: Notice, text: str) -> TournamentNotice:
    return {
        "kind": row.kind,
        "text": text,
        "reason": row.reason,
        "made_at": row.made_at,
        "by": _user(row.by) if row.by else None,
        "player": _user(row.player) if row.player else None,
        "substitute": _user(row.substitute) if row.substitute else None,
        "table": row.table.table_id if row.table else None,
        "hand_number": row.hand_number,
        "amount": row.amount,
    }


def seating(tournament: Tournament, number: int) -> RoundSeating:
    if not 1 <= number <= tournament.round_number:
        raise Missing("no_such_round", _("That round has not been paired."))
    tables = Table.objects.filter(round_table__round__tournament=tournament, round_table__round__number=number)
    byes = [_user(user) for user in lists.byes(tournament, number)]
    return {"round": number, "tables": listed(tables.order_by("round_table__number")), "byes": byes}


def _pairings(tournament: Tournament) -> list[RoundSummary]:
    tables = defaultdict(list)
    for round_id, table_id in RoundTable.objects.filter(round__tournament=tournament).values_list("round", "table"):
        tables[round_id].append(table_id)
    return [
        {
            "round": played.number,
            "stake": played.stake,
            "started_at": played.started_at,
            "finished_at": played.finished_at,
            "tables": tables[played.pk],
        }
        for played in tournament.rounds.all()
    ]
