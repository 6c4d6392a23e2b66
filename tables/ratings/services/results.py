"""From the ledger to each player's history and totals, each hand exactly once."""

import logging
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from typing import Final, NamedTuple

from django.db.models import Exists, OuterRef, QuerySet

from accounts.common.transactions import writing
from accounts.models import User
from engine import record
from engine.game import Outcome
from tables.games import mode_of
from tables.models import Hand, LedgerEntry, Move
from tables.ratings.models import Bookmark, CountedHand, Posting, Result, Role, Standing

_BATCH: Final = 10

_logger = logging.getLogger(__name__)


# WAS: Telling the ratings of the ledger's changes, in the ledger's own transaction, so that no crash loses one.


def can_be_rated(user: User | None) -> bool:
    return user is not None and not user.is_guest and not user.is_bot


def post(hand: Hand, *, at_rated_table: bool) -> None:
    Posting.objects.create(hand=hand, rated=at_rated_table and _can_all_be_rated(hand))


def _can_all_be_rated(hand: Hand) -> bool:
    """Asked of each hand, because a substitute may take a seat at a rated table."""
    users = User.objects.filter(pk__in=[player["user"] for player in hand.players if player["user"]])
    return sum(map(can_be_rated, users)) == len(hand.players)


@contextmanager
def locked_cursor() -> Iterator[Bookmark]:
    """A transaction in which nobody else counts or rates. Keep it short: on SQLite, moves wait for it."""
    with writing():
        bookmark, _new = Bookmark.objects.select_for_update().get_or_create(pk=1)
        before = bookmark.rate_from
        yield bookmark
        if bookmark.rate_from != before:
            bookmark.save()


# WAS: Running totals of each person's results.


def share_of(result: Result) -> dict[str, int]:
    """What a result adds to the tallies: the engine's statistics, and hands and wins in all and by role."""
    won = int(result.score > 0)
    share = {**result.statistics, "hands": 1, "wins": won, "score": result.score}
    for role in Role.values:
        had_it = int(result.role == role)
        share |= {f"{role}_hands": had_it, f"{role}_wins": had_it * won}
    return share


def adjust_totals(*, added: Iterable[Result], removed: Iterable[Result]) -> None:
    """Needs the bookmark's lock. A deleted account gets no new standing."""
    changes: dict[tuple[int, str], Counter[str]] = defaultdict(Counter)
    for result in added:
        changes[result.user_id, result.game].update(share_of(result))
    for result in removed:
        changes[result.user_id, result.game].subtract(share_of(result))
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


def stored_totals(totals: Counter[str]) -> dict[str, int]:
    """Empty once every hand is voided, as if none had been played."""
    return dict(totals) if totals["hands"] else {}


# WAS: From postings to histories and tallies, each exactly once.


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
    with locked_cursor() as mark:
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

    adjust_totals(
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
