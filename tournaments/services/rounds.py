"""How far the latest round has got."""

from django.db.models import Min, QuerySet

from tables.models import Table
from tournaments.models import Round, RoundTable, TableBatch, Tournament


def latest(tournament: Tournament) -> Round:
    return tournament.rounds.get(number=tournament.round_number)


def batches(tournament: Tournament) -> QuerySet[TableBatch]:
    """Returns the tables that are still to be opened."""
    return TableBatch.objects.filter(round__tournament=tournament)


def tables_of(tournament: Tournament) -> QuerySet[Table]:
    return Table.objects.filter(
        round_table__round__tournament=tournament, round_table__round__number=tournament.round_number
    )


def still_playing(tournament: Tournament) -> QuerySet[Table]:
    return tables_of(tournament).filter(status=Table.Status.PLAYING)


def unscored(tournament: Tournament) -> QuerySet[RoundTable]:
    """Returns the latest round's real-card tables whose scores are not in."""
    in_round = RoundTable.objects.filter(round__tournament=tournament, round__number=tournament.round_number)
    return in_round.filter(table=None, scores__isnull=True)


def is_in_play(tournament: Tournament) -> bool:
    return tournament.is_opening or still_playing(tournament).exists() or unscored(tournament).exists()


def deals_finished(tournament: Tournament) -> int:
    """Returns how many of the latest round's hands are over at every open table."""
    slowest: int | None = still_playing(tournament).aggregate(hands=Min("hands_played"))["hands"]
    return tournament.hands_per_round if slowest is None else slowest
