"""Closing a round: releasing its duplicate deals, and making a knockout's cut."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Final

from django.utils import timezone

from accounts.common.aggregates import values_of
from accounts.common.pacing import batched, paced
from accounts.common.transactions import write_transaction
from tables.services import directing
from tournaments.formats.standings import Standing
from tournaments.models import Entry, Tournament
from tournaments.selectors import standings
from tournaments.services import entries, rounds
from tournaments.services.schedule import Outdated, relocked

_RELEASES_PER_STEP: Final = 200
_RELEASES_PER_TRANSACTION: Final = 5
_TIE_BREAKS: Final = frozenset(Entry.TieBreak.values)


@dataclass(frozen=True)
class Cut:
    """Whom a knockout eliminates, and what that was decided from. A player here is the id of an entry."""

    contenders: set[int]
    out: dict[str, list[int]]  # by the tie-break that decided it, or ""


def has_deal_to_release(tournament: Tournament) -> bool:
    shares_deals = tournament.format_of(tournament.round_number).shares_deals
    return shares_deals and rounds.deals_finished(tournament) > rounds.latest(tournament).deals_released


def release_deal(seen: Tournament) -> None:
    """Makes the next deal public at some more tables, and counts it after the last. It takes the lock itself."""
    current = rounds.latest(seen)
    number = current.deals_released + 1
    if number > rounds.deals_finished(seen):  # another process has just released the one that was due
        return
    held = rounds.tables_of(seen).filter(hands__number=number, hands__ended_at__isnull=False, hands__released=False)
    table_ids = values_of(held, "id")
    for batch in paced(batched(table_ids[:_RELEASES_PER_STEP], _RELEASES_PER_TRANSACTION)):
        with write_transaction():
            directing.release(batch, number)
    if len(table_ids) <= _RELEASES_PER_STEP:
        with relocked(seen) as tournament:
            tournament.rounds.filter(pk=current.pk, deals_released=number - 1).update(deals_released=number)


def close(tournament: Tournament) -> None:
    tournament.rounds.filter(finished_at=None).update(finished_at=timezone.now())
    tournament.round_ends_at, tournament.is_time_up = None, False


def decide_cut(tournament: Tournament) -> Cut | None:
    """Finds the lowest players of a knockout, with no lock. Those who had a bye this round always pass."""
    if tournament.format_rules.survivors is None:
        return None
    ranked = standings.ranked_entries(tournament)
    contenders = {entry.pk: standing for entry, standing in ranked if entry.status == Entry.Status.CHECKED_IN}
    order = sorted(contenders, key=lambda player: tournament.round_number not in contenders[player].byes)
    rounds_left = tournament.round_count - tournament.round_number
    passing = tournament.format_rules.survivors(len(order), tournament.table_size, rounds_left)
    out = defaultdict(list)
    for player in paced(order[passing:]):
        out[_deciding_tie_break(tournament, contenders[order[passing - 1]], contenders[player])].append(player)
    return Cut(set(order), out)


def make_cut(tournament: Tournament, cut: Cut) -> None:
    """Raises `Outdated` if a player has come back meanwhile. A withdrawal counts as one in the break."""
    present = values_of(entries.checked_in(tournament), "pk")
    if not cut.contenders.issuperset(present):
        raise Outdated
    for tie_break, entry_ids in cut.out.items():
        eliminated = Entry.objects.filter(pk__in=entry_ids)
        eliminated.update(status=Entry.Status.ELIMINATED, cut_by=tie_break, cut_after=tournament.round_number)
    entries.mark_cut(tournament)


def _deciding_tie_break(tournament: Tournament, last_in: Standing, out: Standing) -> str:
    """Returns the tie-break that ranks `out` below the last player who passed, or "" if they were not tied."""
    if tournament.round_number in last_in.byes:  # a bye passes whatever its figures are
        return ""
    measure = next(
        (name for name in tournament.format_rules.order if getattr(last_in, name) != getattr(out, name)), "lot"
    )
    return measure if measure in _TIE_BREAKS else ""
