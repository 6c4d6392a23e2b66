"""Counts each settled hand exactly once: turns its `Posting` into each player's history and totals."""

import logging
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Final, NamedTuple

from django.db.models import Exists, OuterRef, QuerySet

from accounts.models import User
from engine import record
from engine.game import Outcome
from tables.games import mode_of
from tables.live.store import insert_rows
from tables.live.table import cached_table
from tables.models import Hand, LedgerEntry, Move
from tables.ratings.models import CountedHand, Posting, RatingCursor, Result, Role, Standing
from tables.ratings.services.writing import read_cursor, update_rows, write_if_unchanged
from tables.selectors import can_be_rated

BATCH_SIZE: Final = 20

_logger = logging.getLogger(__name__)


class _Draft(NamedTuple):
    """The unsaved rows of one hand."""

    counted: CountedHand
    results: list[Result]


def post(hand: Hand, *, at_rated_table: bool) -> None:
    """Queues a hand for counting. Call it in the transaction that writes the ledger, so that a crash cannot lose it."""
    insert_rows([Posting(hand=hand, rated=at_rated_table and _can_all_be_rated(hand))])


def ready_postings() -> QuerySet[Posting]:
    """Returns the postings of released hands. Even a held hand's score would reveal cards that others will play."""
    # A subquery, because a join might scan every hand ever played.
    return Posting.objects.filter(Exists(Hand.objects.filter(pk=OuterRef("hand"), released=True)))


def count_batch() -> bool:
    """Counts the next few hands. Returns whether more may be waiting."""
    seen, postings = read_cursor(), list(ready_postings().order_by("pk")[:BATCH_SIZE])
    if not postings:
        return False
    drafts = list(_drafts(postings))
    known = CountedHand.objects.in_bulk([draft.counted.hand_id for draft in drafts], field_name="hand_id")
    new = [draft for draft in drafts if draft.counted.hand_id not in known]
    void_now = {draft.counted.hand_id for draft in drafts if draft.counted.voided}
    voided = [counted for hand_id, counted in known.items() if hand_id in void_now and not counted.voided]
    standings = _adjusted_standings(
        added=[result for draft in new if not draft.counted.voided for result in draft.results],
        removed=Result.objects.filter(counted__in=voided) if voided else (),
    )

    def write(cursor: RatingCursor) -> None:
        Posting.objects.filter(pk__in=[posting.pk for posting in postings]).delete()
        _insert(new)
        if voided:
            CountedHand.objects.filter(pk__in=[counted.pk for counted in voided]).update(voided=True)
        _save_totals(standings)
        for counted in (*voided, *(draft.counted for draft in new)):
            if counted.rated:
                cursor.go_back_to(counted.pk)

    return not write_if_unchanged(seen, write) or len(postings) == BATCH_SIZE


def adjust_totals(*, added: Iterable[Result], removed: Iterable[Result]) -> None:
    """Adds results to the players' totals, and removes others. Call it inside `locked_cursor`."""
    _save_totals(_adjusted_standings(added=added, removed=removed))


def totals_of(result: Result) -> dict[str, int]:
    """Returns what one result adds to a player's totals: the engine's statistics, hands, wins and score."""
    won = int(result.score > 0)
    totals = {**result.statistics, "hands": 1, "wins": won, "score": result.score}
    for role in Role.values:
        had_it = int(result.role == role)
        totals |= {f"{role}_hands": had_it, f"{role}_wins": had_it * won}
    return totals


def stored_totals(totals: Counter[str]) -> dict[str, int]:
    """Returns the totals to store. They are empty if every hand was voided, as if none had been played."""
    return dict(totals) if totals["hands"] else {}


def _can_all_be_rated(hand: Hand) -> bool:
    """Checks the players of this hand, not of the table: a substitute may have taken a seat."""
    user_ids = [int(player["user"]) for player in hand.players if player["user"]]
    if len(user_ids) < len(hand.players):
        return False
    # A cached guest may have signed up since, but a member who has played stays one.
    seats = live.seats if (live := cached_table(hand.table_id)) else []
    members = {seat.user_id for seat in seats if can_be_rated(seat.user)}
    unknown = [user_id for user_id in user_ids if user_id not in members]
    return not unknown or sum(map(can_be_rated, User.objects.filter(pk__in=unknown))) == len(unknown)


def _insert(drafts: Sequence[_Draft]) -> None:
    CountedHand.objects.bulk_create(draft.counted for draft in drafts)
    for counted, results in drafts:
        for result in results:
            result.counted_id = counted.pk
    insert_rows([result for draft in drafts for result in draft.results])


def _adjusted_standings(*, added: Iterable[Result], removed: Iterable[Result]) -> list[Standing]:
    """Returns the players' standings with their new totals, unsaved."""
    changes: dict[tuple[int, str], Counter[str]] = defaultdict(Counter)
    for result in added:
        changes[result.user_id, result.game].update(totals_of(result))
    for result in removed:
        changes[result.user_id, result.game].subtract(totals_of(result))
    rows = Standing.objects.filter(user__in={user_id for user_id, _game in changes})
    stored = {(standing.user_id, standing.game): standing for standing in rows}
    standings = []
    for (user_id, game), change in changes.items():
        standing = stored.get((user_id, game)) or Standing(user_id=user_id, game=game)
        change.update(standing.tallies)
        standing.tallies = stored_totals(change)
        standings.append(standing)
    return standings


def _save_totals(standings: Sequence[Standing]) -> None:
    """A deleted account gets no new `Standing`."""
    update_rows([standing for standing in standings if standing.pk], ["tallies"])
    if new := [standing for standing in standings if not standing.pk]:
        users = User.objects.filter(pk__in=[standing.user_id for standing in new])
        erased = set(users.exclude(erased_at=None).values_list("pk", flat=True))
        insert_rows([standing for standing in new if standing.user_id not in erased])


def _drafts(postings: list[Posting]) -> Iterator[_Draft]:
    rated: dict[int, bool] = {}
    for posting in postings:
        rated.setdefault(posting.hand_id, posting.rated)  # a hand's first posting comes from settling it
    hands = Hand.objects.in_bulk(rated)
    outcomes = {hand_id: _cached_outcome(hand) for hand_id, hand in hands.items()}
    logs = _logs([hand_id for hand_id, outcome in outcomes.items() if outcome is None])
    entries = defaultdict(list)
    for entry in LedgerEntry.objects.filter(hand__in=rated).order_by("seat"):
        entries[entry.hand_id].append(entry)
    for hand_id, is_rated in rated.items():
        hand = hands[hand_id]
        yield _draft(
            hand, outcomes[hand_id] or _replayed_outcome(hand, logs[hand_id]), entries[hand_id], rated=is_rated
        )


def _draft(hand: Hand, outcome: Outcome | None, entries: list[LedgerEntry], *, rated: bool) -> _Draft:
    mode = mode_of(hand.rules)
    game, variant = (mode.game, mode.variant) if mode else ("", "")
    counted = CountedHand(
        hand_id=hand.pk,
        game=game,
        variant=variant,
        rated=rated and outcome is not None and Role.LANDLORD in outcome.roles,
        voided=any(entry.kind == LedgerEntry.Kind.REVERSAL for entry in entries),
    )
    results = [
        Result(
            counted=counted,
            user_id=entry.user_id,
            game=game,
            rated=counted.rated,
            seat=entry.seat,
            role=(outcome and outcome.roles[entry.seat]) or "",
            score=entry.amount,
            statistics=dict(outcome.statistics[entry.seat]) if outcome else {},
        )
        for entry in entries
        if entry.user_id and entry.kind == LedgerEntry.Kind.SCORE
    ]
    return _Draft(counted, results)


def _cached_outcome(hand: Hand) -> Outcome | None:
    """A hand is mostly counted while its table still shows the result, and then it need not be replayed."""
    live = cached_table(hand.table_id)
    return live.game.outcome(live.state) if live and live.hand == hand and live.state is not None else None


def _logs(hand_ids: Collection[int]) -> dict[int, list[tuple[int, object]]]:
    logs = defaultdict(list)
    for hand_id, seat, action in Move.objects.filter(hand__in=hand_ids).values_list("hand", "seat", "action"):
        logs[hand_id].append((seat, action))
    return logs


def _replayed_outcome(hand: Hand, log: list[tuple[int, object]]) -> Outcome | None:
    """Replays the hand. Returns None if it is damaged, so that it does not block the hands after it."""
    actions = [{"seat": seat, **action} if isinstance(action, dict) else action for seat, action in log]
    try:
        replay = record.replay({"format": hand.format, "rules": hand.rules, "deal": hand.deal, "actions": actions})
    except record.RecordRefused:
        _logger.error("Hand %s does not replay, so it is counted without roles and left unrated.", hand.pk)
        return None
    return replay.game.outcome(replay.state)
