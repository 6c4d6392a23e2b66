"""Opening a round, closing it, and making a knockout's cut."""

import secrets
from collections import defaultdict
from collections.abc import Iterator

from django.db.models import Min, QuerySet
from django.utils import timezone
from msgspec.structs import replace

from accounts.models import User
from tables.models import Table
from tables.models.table import EventPlan, new_seed
from tables.services import directing, rooms
from tournaments.formats import pairing
from tournaments.formats.pairing import Pairing
from tournaments.formats.standings import Standing
from tournaments.models import Entry, Placement, Round, RoundTable, Tournament
from tournaments.selectors import standings
from tournaments.services import entries


def latest(tournament: Tournament) -> Round:
    return tournament.rounds.get(number=tournament.round_number)


def still_playing(tournament: Tournament) -> QuerySet[Table]:
    return Table.objects.filter(round_table__round__tournament=tournament, status=Table.Status.PLAYING)


def playing_ids(tournament: Tournament) -> list[str]:
    return list(still_playing(tournament).values_list("id", flat=True))


def deals_finished(tournament: Tournament) -> int:
    """Returns how many of the latest round's hands are over at every table."""
    slowest: int | None = still_playing(tournament).aggregate(hands=Min("hands_played"))["hands"]
    return tournament.hands_per_round if slowest is None else slowest


def open_next(tournament: Tournament) -> None:
    """Pairs the checked-in players, and opens the next round's tables."""
    entries.checked_in(tournament).update(ranked=True)
    players = {line.entry.user_id: line.entry.user for line in _contenders(tournament)}
    entries.lock_seats_elsewhere(tournament, players)
    tournament.round_number, tournament.next_round_at = tournament.round_number + 1, None
    seating = _pair(tournament, list(players))
    stake = tournament.format_rules.stake(tournament.rules["stake"], tournament.round_number)
    opened = tournament.rounds.create(number=tournament.round_number, stake=stake)
    Placement.objects.bulk_create(Placement(round=opened, user_id=player) for player in seating.byes)
    terms, plan = _terms(tournament, stake), _event_plan(tournament)
    lineups = list(seating.tables)
    if tournament.format_rules.shares_deals and len(lineups) == 1:
        lineups.append((None,) * tournament.table_size)  # add a table of bots, so that there are results to compare
    for number, lineup in enumerate(lineups, 1):
        _open_table(opened, number, [players[player] if player else None for player in lineup], terms, plan)


def release_finished_deals(tournament: Tournament) -> None:
    """In a duplicate tournament, makes public the deals that every table has finished."""
    current, finished = latest(tournament), deals_finished(tournament)
    table_ids = list(current.tables.values_list("table", flat=True))
    for hand_number in range(current.deals_released + 1, finished + 1):
        directing.release(table_ids, hand_number)
    current.deals_released = finished
    current.save()


def close(tournament: Tournament) -> Round:
    finished = latest(tournament)
    finished.finished_at = timezone.now()
    finished.save()
    return finished


def cut(tournament: Tournament) -> None:
    """Eliminates the lowest players of a knockout. Those who had a bye this round always pass."""
    if tournament.format_rules.survivors is None:
        return
    contenders = _contenders(tournament)
    contenders.sort(key=lambda line: tournament.round_number not in line.standing.byes)
    rounds_left = tournament.round_count - tournament.round_number
    passing = tournament.format_rules.survivors(len(contenders), tournament.table_size, rounds_left)
    out = defaultdict(list)
    for line in contenders[passing:]:
        out[_deciding_tie_break(tournament, contenders[passing - 1].standing, line.standing)].append(line.entry.pk)
    for tie_break, entry_ids in out.items():
        Entry.objects.filter(pk__in=entry_ids).update(status=Entry.Status.ELIMINATED, cut_by=tie_break)
    mark_cut(tournament)


def mark_cut(tournament: Tournament) -> None:
    """Records the current round as the last one of every ranked player who is no longer checked in."""
    still_in = tournament.entries.filter(ranked=True, cut_after=None)
    still_in.exclude(status=Entry.Status.CHECKED_IN).update(cut_after=tournament.round_number)


def _deciding_tie_break(tournament: Tournament, last_in: Standing, out: Standing) -> str:
    """Returns the tie-break that ranks `out` below the last player who passed, or "" if they were not tied."""
    if tournament.round_number in last_in.byes:  # a bye passes whatever its figures are
        return ""
    measure = next(
        (name for name in tournament.format_rules.order if getattr(last_in, name) != getattr(out, name)), "lot"
    )
    return measure if measure in Entry.TieBreak.values else ""


def _contenders(tournament: Tournament) -> list[standings.Line]:
    return [line for line in standings.compute_lines(tournament) if line.entry.status == Entry.Status.CHECKED_IN]


def _pair(tournament: Tournament, players: list[int]) -> Pairing:
    size, hands = tournament.table_size, tournament.hands_per_round
    if tournament.opponents == Tournament.Opponents.BOTS:
        return pairing.pair_with_bots(players, tournament.round_number, size=size, hands=hands)
    bots = tournament.spares == Tournament.Spares.BOTS
    return pairing.pair(players, _earlier_pairings(tournament), size=size, hands=hands, bots=bots)


def _earlier_pairings(tournament: Tournament) -> Iterator[Pairing]:
    size = tournament.table_size
    placements = Placement.objects.filter(round__tournament=tournament).order_by("pk")
    lineups: dict[int, dict[int, list[int | None]]] = defaultdict(lambda: defaultdict(lambda: [None] * size))
    byes = defaultdict(list)
    for round_id, table, seat, player in placements.values_list("round", "table", "seat", "user"):
        if seat is None:
            byes[round_id].append(player)
        else:
            lineups[round_id][table][seat] = player
    for round_id, tables in lineups.items():
        yield Pairing(tuple(map(tuple, tables.values())), tuple(byes[round_id]))


def _terms(tournament: Tournament, stake: int) -> rooms.Terms:
    return rooms.Terms(
        rules={**tournament.rules, "stake": stake},
        options=tournament.options,
        hands=tournament.hands_per_round,
        clock=tournament.clock,
        club_id=tournament.club_id,
    )


def _event_plan(tournament: Tournament) -> EventPlan:
    plan = EventPlan(
        first=0,
        event_url=tournament.get_absolute_url(),
        event_name=tournament.name,
        round=tournament.round_number,
        rounds=tournament.round_count,
    )
    if not tournament.format_rules.shares_deals:
        return plan
    seeds = tuple(new_seed() for _ in range(tournament.hands_per_round))
    return replace(plan, redeals=0, seeds=seeds, bot_seed=secrets.token_hex(32), held=True)


def _open_table(opened: Round, number: int, lineup: list[User | None], terms: rooms.Terms, plan: EventPlan) -> None:
    table_id = directing.open_table(terms, lineup, replace(plan, table_number=number)).table.id
    table = RoundTable.objects.create(round=opened, number=number, table_id=table_id)
    people = [Placement(round=opened, user=user, table=table, seat=seat) for seat, user in enumerate(lineup) if user]
    Placement.objects.bulk_create(people)
    if opened.tournament.exhibition:
        for seat in range(len(lineup)):
            directing.put_on_auto_play(table_id, seat)
