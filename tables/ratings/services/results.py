"""Counts each settled hand exactly once: turns its `Posting` into each player's history and totals."""

import logging
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from typing import Final, NamedTuple

from django.db.models import Exists, OuterRef, QuerySet

from accounts.common.transactions import write_transaction
from accounts.models import User
from engine import record
from engine.game import Outcome
from tables.games import mode_of
from tables.models import Hand, LedgerEntry, Move
from tables.ratings.models import CountedHand, Posting, RatingCursor, Result, Role, Standing
from tables.selectors import can_be_rated

_BATCH_SIZE: Final = 10

_logger = logging.getLogger(__name__)


class _Draft(NamedTuple):
    """The unsaved rows of one hand."""

    counted: CountedHand
    results: list[Result]


def post(hand: Hand, *, at_rated_table: bool) -> None:
    """Queues a hand for counting. Call it in the transaction that writes the ledger, so that a crash cannot lose it."""
    Posting.objects.create(hand=hand, rated=at_rated_table and _can_all_be_rated(hand))


@contextmanager
def locked_cursor() -> Iterator[RatingCursor]:
    """Opens a transaction in which nobody else counts or rates. Keep it short: on SQLite, moves wait for it."""
    with write_transaction():
        cursor, _new = RatingCursor.objects.select_for_update().get_or_create(pk=1)
        before = cursor.rate_from
        yield cursor
        if cursor.rate_from != before:
            cursor.save()


def ready_postings() -> QuerySet[Posting]:
    """Returns the postings of released hands. Even a held hand's score would reveal cards that others will play."""
    # A subquery, because a join might scan every hand ever played.
    return Posting.objects.filter(Exists(Hand.objects.filter(pk=OuterRef("hand"), released=True)))


def count_batch() -> bool:
    """Counts the next few hands. Returns whether there was anything to count."""
    postings = list(ready_postings().order_by("pk")[:_BATCH_SIZE])
    if not postings:
        return False
    drafts = list(_drafts(postings))  # replaying is the slow part, and needs no lock
    with locked_cursor() as cursor:
        # If a posting is gone, another worker counted it first, and our drafts may be out of date.
        claimed = Posting.objects.filter(pk__in=[posting.pk for posting in postings])
        if claimed.count() == len(postings):
            claimed.delete()
            _store(drafts, cursor)
    return True


def adjust_totals(*, added: Iterable[Result], removed: Iterable[Result]) -> None:
    """Adds results to the players' totals, and removes others. Call it inside `locked_cursor`.

    A deleted account gets no new `Standing`.
    """
    changes: dict[tuple[int, str], Counter[str]] = defaultdict(Counter)
    for result in added:
        changes[result.user_id, result.game].update(totals_of(result))
    for result in removed:
        changes[result.user_id, result.game].subtract(totals_of(result))
    user_ids = {user_id for user_id, _game in changes}
    for standing in Standing.objects.filter(user__in=user_ids):
        if change := changes.pop((standing.user_id, standing.game), None):
            change.update(standing.tallies)
            Standing.objects.filter(pk=standing.pk).update(tallies=stored_totals(change))
    if changes:
        kept = set(User.objects.filter(pk__in=user_ids, erased_at=None).values_list("pk", flat=True))
        Standing.objects.bulk_create(
            Standing(user_id=user_id, game=game, tallies=stored_totals(change))
            for (user_id, game), change in changes.items()
            if user_id in kept
        )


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
    users = User.objects.filter(pk__in=[player["user"] for player in hand.players if player["user"]])
    return sum(map(can_be_rated, users)) == len(hand.players)


def _store(drafts: list[_Draft], cursor: RatingCursor) -> None:
    known = CountedHand.objects.in_bulk([draft.counted.hand_id for draft in drafts], field_name="hand_id")
    new = [draft for draft in drafts if draft.counted.hand_id not in known]
    CountedHand.objects.bulk_create(draft.counted for draft in new)
    results = Result.objects.bulk_create(result for draft in new for result in draft.results)

    void_now = {draft.counted.hand_id for draft in drafts if draft.counted.voided}
    voided = [counted for hand_id, counted in known.items() if hand_id in void_now and not counted.voided]
    CountedHand.objects.filter(pk__in=[counted.pk for counted in voided]).update(voided=True)

    adjust_totals(
        added=[result for result in results if not result.counted.voided],
        removed=Result.objects.filter(counted__in=voided),
    )
    for counted in (*voided, *(draft.counted for draft in new)):
        if counted.rated:
            cursor.go_back_to(counted.pk)


def _drafts(postings: list[Posting]) -> Iterator[_Draft]:
    rated: dict[int, bool] = {}
    for posting in postings:
        rated.setdefault(posting.hand_id, posting.rated)  # a hand's first posting comes from settling it
    hands, logs = Hand.objects.in_bulk(rated), _logs(rated)
    entries = defaultdict(list)
    for entry in LedgerEntry.objects.filter(hand__in=rated).order_by("seat"):
        entries[entry.hand_id].append(entry)
    for hand_id, is_rated in rated.items():
        hand = hands[hand_id]
        yield _draft(hand, _outcome(hand, logs[hand_id]), entries[hand_id], rated=is_rated)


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


def _logs(hand_ids: Collection[int]) -> dict[int, list[tuple[int, object]]]:
    logs = defaultdict(list)
    for hand_id, seat, action in Move.objects.filter(hand__in=hand_ids).values_list("hand", "seat", "action"):
        logs[hand_id].append((seat, action))
    return logs


def _outcome(hand: Hand, log: list[tuple[int, object]]) -> Outcome | None:
    """Replays the hand. Returns None if it is damaged, so that it does not block the hands after it."""
    actions = [{"seat": seat, **action} if isinstance(action, dict) else action for seat, action in log]
    try:
        replay = record.replay({"format": hand.format, "rules": hand.rules, "deal": hand.deal, "actions": actions})
    except record.RecordRefused:
        _logger.error("Hand %s does not replay, so it is counted without roles and left unrated.", hand.pk)
        return None
    return replay.game.outcome(replay.state)
