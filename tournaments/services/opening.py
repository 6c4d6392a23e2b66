"""Opening a round, in three stages, so that no transaction keeps the moves at other tables waiting.

1. `draw` pairs the players, with no lock.
2. `begin` stores the pairing as `TableBatch` rows. From here on, the round has started for everyone in it.
3. `open_batch` opens a few tables, and deletes their batch. It is repeated until none is left.
"""

import secrets
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import chain
from typing import Final, NamedTuple

from django.utils import timezone
from msgspec.structs import replace

from accounts.common.aggregates import values_of
from accounts.common.pacing import batched, paced
from accounts.models import User
from tables.live.store import insert_rows
from tables.live.table import LiveTable
from tables.models.table import EventPlan, new_seed
from tables.services import directing, rooms
from tournaments.formats import pairing
from tournaments.formats.pairing import History, Lineup, Pairing
from tournaments.models import Entry, Placement, Round, RoundTable, TableBatch, Tournament
from tournaments.models.round import new_table_code
from tournaments.selectors import access, standings
from tournaments.services import entries, rounds, series
from tournaments.services.schedule import Outdated, relocked
from tournaments.teams.selectors import apart_of

TABLES_PER_BATCH: Final = 8
MOST_TABLES_AT_ONCE: Final = 24  # a round of a club's size opens whole, in one transaction
_CARD_TABLES_PER_BATCH: Final = 60  # nothing is dealt for them


@dataclass(frozen=True)
class Draw:
    """The next round's pairing, and what it was made from. A player here is the id of an entry."""

    order: list[int]  # best first, with those who may yet come
    players: set[int]
    history: History
    pairing: Pairing


class _DealtTable(NamedTuple):
    number: int
    live: LiveTable
    entries: dict[int, Entry]  # by seat


def draw(tournament: Tournament) -> Draw:
    """Pairs the checked-in players. It writes nothing, and may take seconds."""
    elsewhere = set(values_of(entries.playing_elsewhere(tournament), "pk"))
    ranked = [entry for entry, _standing in standings.ranked_entries(tournament)]
    if tournament.is_final(tournament.round_number + 1):  # a newcomer's 0 must not outrank those who have played
        ranked.sort(key=lambda entry: not entry.ranked)
    players = [entry.pk for entry in ranked if entry.status == Entry.Status.CHECKED_IN and entry.pk not in elsewhere]
    history = History(paced(_earlier_pairings(tournament)), tournament.hands_per_round)
    return Draw([entry.pk for entry in ranked], set(players), history, _pair(tournament, players, history))


def begin(tournament: Tournament, drawn: Draw) -> None:
    """Starts the next round with those who are checked in now, and opens its first tables."""
    seating = _for_those_present(tournament, drawn)
    entries.checked_in(tournament).filter(ranked=False).update(ranked=True)
    if tournament.status == Tournament.Status.SCHEDULED:
        series.plan_next_week(tournament)
    elif tournament.format_of(tournament.round_number + 1).survivors:
        _eliminate_the_unpaired(tournament, seating)
    tournament.status, tournament.round_number = Tournament.Status.RUNNING, tournament.round_number + 1
    tournament.next_round_at, tournament.awaits_organiser, tournament.check_in_from = None, False, None
    opened = tournament.rounds.create(number=tournament.round_number, stake=_stake(tournament))
    _give_byes(opened, seating.byes)
    lineups = list(seating.tables)
    if tournament.format_of(opened.number).shares_deals and len(lineups) == 1:
        lineups.append((None,) * tournament.table_size)  # add a table of bots, so that there are results to compare
    size = _batch_size(tournament, len(lineups))
    first, *rest = (
        TableBatch(round=opened, first_number=index * size + 1, lineups=batch)
        for index, batch in enumerate(batched(lineups, size))
    )
    _set_opening(tournament, bool(TableBatch.objects.bulk_create(rest)))
    if tournament.is_cards:
        _seat_at_cards(first)
    else:
        _store(tournament, first, _deal(tournament, first, _new_plan(tournament)))


def open_batch(seen: Tournament) -> None:
    """Deals the next few tables, and then takes the lock to store them."""
    ahead = list(rounds.batches(seen).select_related("round")[:2])
    if not ahead or ahead[0].round.number != seen.round_number:  # another process has opened the rest
        return
    batch = ahead[0]
    dealt = [] if seen.is_cards else _deal(seen, batch, _shared_plan(seen))
    with relocked(seen) as tournament:
        if not batch.delete()[0]:
            raise Outdated
        if tournament.is_cards:
            _seat_at_cards(batch)
        elif tournament.version == seen.version:
            _store(tournament, batch, dealt)
        else:  # one of these players may have withdrawn, or merged their accounts
            _store(tournament, batch, _deal(tournament, batch, _shared_plan(tournament)))
        _set_opening(tournament, len(ahead) > 1)


def take_back(tournament: Tournament) -> None:
    """Deletes the latest round of real cards and undoes the cut before it. The round before is open again."""
    rounds.latest(tournament).delete()
    tournament.round_number -= 1
    tournament.is_opening, tournament.round_ends_at = False, None
    tournament.rounds.filter(number=tournament.round_number).update(finished_at=None)
    cut = tournament.entries.filter(cut_after=tournament.round_number)
    eliminated = cut.filter(status=Entry.Status.ELIMINATED)
    eliminated.filter(user__in=access.candidates(tournament)).update(status=Entry.Status.CHECKED_IN)
    eliminated.update(status=Entry.Status.WITHDRAWN, checked_in_at=None)  # they have left the club since the cut
    cut.update(cut_after=None, cut_by="")
    placed = Placement.objects.filter(round__tournament=tournament)
    tournament.entries.exclude(user__in=placed.values("user")).update(ranked=False)
    if not tournament.round_number:
        tournament.status, tournament.paused, tournament.paused_at = Tournament.Status.SCHEDULED, False, None


def awaits_a_table(tournament: Tournament, user: User) -> bool:
    """Whether the user is paired in the latest round, at a table that is not open yet."""
    entry = entries.entry_of(tournament, user)
    batches = rounds.batches(tournament).values_list("lineups", flat=True)
    return entry is not None and any(entry.pk in lineup for lineups in batches for lineup in lineups)


def _for_those_present(tournament: Tournament, drawn: Draw) -> Pairing:
    """Players come and go during the draw. In a large round, only the tables that this affects are paired again."""
    present = set(values_of(entries.checked_in(tournament), "pk"))
    if present == drawn.players:
        return drawn.pairing
    players = [player for player in drawn.order if player in present] + sorted(present.difference(drawn.order))
    keep = drawn.pairing.tables if len(drawn.pairing.tables) > MOST_TABLES_AT_ONCE else ()
    return _pair(tournament, players, drawn.history, keep)


def _pair(tournament: Tournament, players: list[int], history: History, keep: Iterable[Lineup] = ()) -> Pairing:
    size, hands = tournament.table_size, tournament.hands_per_round
    number = tournament.round_number + 1
    if tournament.is_final(number):
        if not tournament.is_in_final:
            players = players[: tournament.finalists_among(len(players))]
    elif tournament.opponents == Tournament.Opponents.BOTS:
        return pairing.pair_with_bots(players, number, size=size, hands=hands)
    bots = tournament.seats_bots
    return pairing.pair(players, history, size=size, bots=bots, keep=keep, apart=apart_of(tournament))


def _eliminate_the_unpaired(tournament: Tournament, seating: Pairing) -> None:
    """Those who miss a round of a knockout are out, and so are those who have not reached a final."""
    if tournament.is_final(tournament.round_number + 1) and not tournament.is_in_final:
        finalists = filter(None, chain(*seating.tables, seating.byes))
        entries.checked_in(tournament).exclude(pk__in=list(finalists)).update(status=Entry.Status.ELIMINATED)
    entries.mark_cut(tournament)


def _stake(tournament: Tournament) -> int:
    """A knockout's stake rises from its own first round."""
    number = tournament.round_number
    since = tournament.qualifying_rounds if tournament.is_in_final else 0
    return tournament.format_of(number).stake(tournament.rules["stake"], number - since)


def _batch_size(tournament: Tournament, tables: int) -> int:
    if tournament.is_cards:
        return _CARD_TABLES_PER_BATCH
    return TABLES_PER_BATCH if tables > MOST_TABLES_AT_ONCE else MOST_TABLES_AT_ONCE


def _set_opening(tournament: Tournament, is_opening: bool) -> None:
    """The time limit runs from when the last table opens, so that every table has all of it."""
    tournament.is_opening = is_opening
    if not is_opening:
        tournament.round_ends_at = _end_of_time_limit(tournament)


def _end_of_time_limit(tournament: Tournament) -> datetime | None:
    return timezone.now() + timedelta(minutes=tournament.time_limit) if tournament.time_limit else None


def _earlier_pairings(tournament: Tournament) -> Iterator[Pairing]:
    """Yields each earlier table, and each bye, as a pairing of its own."""
    size = tournament.table_size
    entry_ids = dict(paced(tournament.entries.values_list("user", "pk").iterator()))
    placements = Placement.objects.filter(round__tournament=tournament).order_by("pk")
    lineups: dict[int, list[int | None]] = defaultdict(lambda: [None] * size)
    for table, seat, user_id in paced(placements.values_list("table", "seat", "user").iterator()):
        player = entry_ids.get(user_id, -user_id)  # a knockout's stand-in may have no entry
        if seat is None:
            yield Pairing((), (player,))
        else:
            lineups[table][seat] = player
    for lineup in lineups.values():
        yield Pairing((tuple(lineup),))


def _give_byes(opened: Round, entry_ids: Iterable[int]) -> None:
    user_ids = Entry.objects.filter(pk__in=entry_ids).values_list("user", flat=True)
    Placement.objects.bulk_create(Placement(round=opened, user_id=user_id) for user_id in user_ids)


def _seat_at_cards(batch: TableBatch) -> None:
    user_ids = dict(Entry.objects.filter(pk__in=list(chain(*batch.lineups))).values_list("pk", "user"))
    rows = RoundTable.objects.bulk_create(
        RoundTable(round_id=batch.round_id, number=batch.first_number + index, code=new_table_code())
        for index in range(len(batch.lineups))
    )
    insert_rows(
        [
            Placement(round_id=batch.round_id, user_id=user_ids[player], table_id=row.pk, seat=seat)
            for row, lineup in zip(rows, batch.lineups, strict=True)
            for seat, player in enumerate(lineup)
        ]
    )


def _deal(tournament: Tournament, batch: TableBatch, plan: EventPlan) -> list[_DealtTable]:
    paired = Entry.objects.filter(pk__in=[player for lineup in batch.lineups for player in lineup if player])
    by_id = {entry.pk: entry for entry in paired.select_related("user")}
    present = [entry.user_id for entry in by_id.values() if entry.status == Entry.Status.CHECKED_IN]
    entries.lock_seats_elsewhere(tournament, present)
    terms, dealt = _terms(tournament, batch.round.stake), []
    plan = replace(plan, ends_at=_end_of_time_limit(tournament))  # in a large round, some seconds early
    for number, lineup in enumerate(batch.lineups, batch.first_number):
        players = [by_id[player].user if player else None for player in lineup]
        live = directing.deal_table(terms, players, replace(plan, table_number=number))
        dealt.append(_DealtTable(number, live, {seat: by_id[player] for seat, player in enumerate(lineup) if player}))
    return dealt


def _store(tournament: Tournament, batch: TableBatch, dealt: list[_DealtTable]) -> None:
    directing.store_tables([table.live for table in dealt])
    rows = RoundTable.objects.bulk_create(
        RoundTable(round_id=batch.round_id, number=table.number, table_id=table.live.table.id) for table in dealt
    )
    seated = [(row, *person) for row, table in zip(rows, dealt, strict=True) for person in table.entries.items()]
    insert_rows(
        [
            Placement(round_id=batch.round_id, user_id=entry.user_id, table_id=row.pk, seat=seat)
            for row, seat, entry in seated
        ]
    )
    for row, seat, entry in seated:
        if entry.status != Entry.Status.CHECKED_IN:  # they have withdrawn since the round began
            locked = entry.withdrawn_by_organiser or entries.is_playing_elsewhere(tournament, entry.user_id)
            directing.put_on_auto_play(row.public_id, seat, locked=locked)
        elif tournament.exhibition:
            directing.put_on_auto_play(row.public_id, seat)


def _terms(tournament: Tournament, stake: int) -> rooms.Terms:
    return rooms.Terms(
        rules={**tournament.rules, "stake": stake},
        options=tournament.options,
        hands=tournament.hands_per_round,
        clock=tournament.clock,
        club_id=tournament.club_id,
    )


def _shared_plan(tournament: Tournament) -> EventPlan:
    """Table 1 holds what all the round's tables share, such as the seeds of duplicate deals."""
    plan = rounds.tables_of(tournament).only("script").get(round_table__number=1).event_plan
    assert plan is not None
    return plan


def _new_plan(tournament: Tournament) -> EventPlan:
    plan = EventPlan(
        first=0,
        event_url=tournament.get_absolute_url(),
        event_name=tournament.name,
        round=tournament.round_number,
        rounds=tournament.round_count,
    )
    if not tournament.format_of(tournament.round_number).shares_deals:
        return plan
    seeds = tuple(new_seed() for _ in range(tournament.hands_per_round))
    return replace(plan, redeals=0, seeds=seeds, bot_seed=secrets.token_hex(32), held=True)
