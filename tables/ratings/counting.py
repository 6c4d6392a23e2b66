"""From postings to histories and tallies, each exactly once."""

import logging
from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import Final, NamedTuple

from django.db.models import Exists, OuterRef, QuerySet

from engine import record
from engine.game import Outcome
from tables.models import Hand, LedgerEntry, Move
from tables.modes import mode_of
from tables.ratings import bookmark, tallies
from tables.ratings.models import Bookmark, CountedHand, Posting, Result, Role

_BATCH: Final = 10

_logger = logging.getLogger(__name__)


class _Draft(NamedTuple):
    counted: CountedHand
    results: list[Result]


def ready_postings() -> QuerySet[Posting]:
    """A held hand waits for its release: even a score or a role would tell of cards that others are yet to play."""
    # Not a join, which might start from every hand ever played.
    return Posting.objects.filter(Exists(Hand.objects.filter(pk=OuterRef("hand"), released=True)))


def count_batch() -> bool:
    """Whether there was anything to count."""
    postings = list(ready_postings().order_by("pk")[:_BATCH])
    if not postings:
        return False
    drafts = list(_drafts(postings))  # replaying is the slow part, and needs no lock
    with bookmark.held() as mark:
        # With any of them gone, another worker came first, and may know more than these drafts do.
        claimed = Posting.objects.filter(pk__in=[posting.pk for posting in postings])
        if claimed.count() == len(postings):
            claimed.delete()
            _store(drafts, mark)
    return True


def _store(drafts: list[_Draft], mark: Bookmark) -> None:
    known = CountedHand.objects.in_bulk([draft.counted.hand_id for draft in drafts], field_name="hand_id")
    new = [draft for draft in drafts if draft.counted.hand_id not in known]
    CountedHand.objects.bulk_create(draft.counted for draft in new)
    results = Result.objects.bulk_create(result for draft in new for result in draft.results)

    void_now = {draft.counted.hand_id for draft in drafts if draft.counted.voided}
    voided = [counted for hand_id, counted in known.items() if hand_id in void_now and not counted.voided]
    CountedHand.objects.filter(pk__in=[counted.pk for counted in voided]).update(voided=True)

    tallies.adjust(
        added=[result for result in results if not result.counted.voided],
        removed=Result.objects.filter(counted__in=voided),
    )
    for counted in (*voided, *(draft.counted for draft in new)):
        if counted.rated:
            mark.go_back_to(counted.pk)


def _drafts(postings: list[Posting]) -> Iterator[_Draft]:
    rated: dict[int, bool] = {}
    for posting in postings:
        rated.setdefault(posting.hand_id, posting.rated)  # a hand's first posting is its settlement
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
    """A damaged hand keeps its scores, with no roles, and holds up no other."""
    actions = [{"seat": seat, **action} if isinstance(action, dict) else action for seat, action in log]
    try:
        replay = record.replay({"format": hand.format, "rules": hand.rules, "deal": hand.deal, "actions": actions})
    except record.RecordRefused:
        _logger.error("Hand %s does not replay, so it is counted without roles and left unrated.", hand.pk)
        return None
    return replay.game.outcome(replay.state)
