"""Bringing tallies and ratings level with the ledger. All of it goes in short transactions, beside live play."""

import time
from collections import Counter, defaultdict
from math import inf
from typing import Final

from django.db.models import Exists, OuterRef

from accounts.models import User
from accounts.site.transactions import writing
from tables.models import Hand, LedgerEntry
from tables.ratings import bookmark, counting, postings, rating, tallies
from tables.ratings.models import CountedHand, Posting, Result, Standing

_BREATH_SECONDS: Final = 0.01  # between batches, for a move that waits to be written
_CHUNK: Final = 100


def is_owed() -> bool:
    return counting.ready_postings().exists() or rating.is_behind()


def catch_up(seconds: float = inf) -> None:
    """Until nothing is owed, or for about that long."""
    stop = time.monotonic() + seconds
    while any([counting.count_batch(), rating.rate_batch()]) and time.monotonic() < stop:
        time.sleep(_BREATH_SECONDS)


def rebuild() -> None:
    """Counts whatever was missed, then works out every tally and every rating afresh."""
    _post_uncounted_hands()
    catch_up()
    players = User.objects.filter(Exists(Result.objects.filter(user=OuterRef("pk"))), erased_at=None)
    for user_id in list(players.values_list("pk", flat=True)):
        _recount(user_id)
    with bookmark.held() as mark:
        mark.go_back_to(0)
    catch_up()


def _post_uncounted_hands() -> None:
    missed = Hand.objects.filter(
        Exists(LedgerEntry.objects.filter(hand=OuterRef("pk"))),
        ~Exists(CountedHand.objects.filter(hand=OuterRef("pk"))),
        ~Exists(Posting.objects.filter(hand=OuterRef("pk"))),
        table__guided=False,
    ).select_related("table")
    last = 0
    while hands := list(missed.filter(pk__gt=last).order_by("pk")[:_CHUNK]):
        with writing():
            for hand in hands:
                postings.post(hand, at_rated_table=hand.table.rated)
        last = hands[-1].pk


def _recount(user_id: int) -> None:
    """Adds up outside the lock, and starts again if a hand of theirs was counted or voided meanwhile."""
    standings = Standing.objects.filter(user=user_id)
    while True:
        seen = dict(standings.values_list("game", "tallies"))
        totals: dict[str, Counter[str]] = defaultdict(Counter)
        for result in Result.objects.filter(user=user_id).select_related("counted").iterator():
            totals[result.game].update({} if result.counted.voided else tallies.share_of(result))
        with bookmark.held():
            if seen == dict(standings.values_list("game", "tallies")):
                for game, total in totals.items():
                    fresh = {"tallies": tallies.stored(total)}
                    Standing.objects.update_or_create(user_id=user_id, game=game, defaults=fresh)
                return
