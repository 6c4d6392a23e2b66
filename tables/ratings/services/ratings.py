"""Rates the counted hands in order, starting at the `RatingCursor`.

A hand's ratings depend only on the ledger and on its players' previous results, so rating it twice is harmless. A new
hand, a void and a rebuild differ only in how far back they move the cursor. Transactions are short, so that live play
does not wait.
"""

import time
from collections import Counter, defaultdict
from collections.abc import Sequence
from math import inf
from typing import Any, Final, NamedTuple

from django.db.models import Exists, OuterRef, Subquery, Sum
from django.dispatch import Signal

from accounts.common.probes import Probe
from accounts.common.transactions import write_transaction
from accounts.models import User
from tables.models import Hand, LedgerEntry
from tables.models.table import NO_CLOCK
from tables.ratings.models import CountedHand, Posting, RatingCursor, Result, Role, Standing
from tables.ratings.selectors import SeatRating
from tables.ratings.services.results import BATCH_SIZE, count_batch, post, ready_postings, stored_totals, totals_of
from tables.ratings.services.writing import locked_cursor, read_cursor, update_rows, write_if_unchanged
from tables.ratings.skill import NEWCOMER, PROVISIONAL_HANDS, UNKNOWN_EDGE, Sides, Skill, after_hand
from tables.ratings.titles import title_for

_PAUSE_SECONDS: Final = 0.01  # between batches, so that a waiting move can be written
_POSTING_BATCH_SIZE: Final = 100
_STANDING_FIELDS: Final = ("rating", "deviation", "rated_hands", "provisional", "title_level")

_Player = tuple[int, str]  # a user's id, and a game

# Sent after the commit when a hand is rated for the first time, with `table_id`, `deal_number` and `ratings`.
hand_rated = Signal()

_is_any_to_count: Final = Probe(lambda _now: ready_postings())
_is_any_to_rate: Final = Probe(lambda _now: RatingCursor.objects.filter(rate_from__isnull=False))


class _Rated(NamedTuple):
    """The rows whose ratings have changed, unsaved."""

    hands: list[CountedHand]
    results: list[Result]
    standings: list[Standing]
    news: list[dict[str, Any]]  # the arguments of each `hand_rated`


def has_pending_hands() -> bool:
    """Whether any hand is waiting to be counted or rated."""
    return _is_any_to_count() or _is_any_to_rate()


def catch_up(seconds: float = inf) -> None:
    """Counts and rates hands until none is waiting, or until about `seconds` have passed."""
    stop = time.monotonic() + seconds
    while any([count_batch(), rate_batch()]) and time.monotonic() < stop:
        time.sleep(_PAUSE_SECONDS)


def rebuild() -> None:
    """Counts the hands that were missed, then recomputes every total and every rating."""
    _post_uncounted_hands()
    catch_up()
    players = User.objects.filter(Exists(Result.objects.filter(user=OuterRef("pk"))), erased_at=None)
    for user_id in list(players.values_list("pk", flat=True)):
        _recount_totals(user_id)
    with locked_cursor() as cursor:
        cursor.go_back_to(0)
    catch_up()


def rate_batch() -> bool:
    """Rates the next few hands. Returns whether more may be waiting."""
    seen = read_cursor()
    if seen.rate_from is None:
        return False
    hands = _hands_from(seen.rate_from, BATCH_SIZE + 1)
    next_id = hands.pop().pk if len(hands) > BATCH_SIZE else None
    rated = _rate(hands)

    def write(cursor: RatingCursor) -> None:
        cursor.rate_from = next_id
        update_rows(rated.hands, ["edge"])
        update_rows(rated.results, ["skill", "change", "title_level"])
        update_rows(rated.standings, _STANDING_FIELDS, by=["user", "game"])

    if not write_if_unchanged(seen, write):
        return True
    for news in rated.news:
        hand_rated.send_robust(CountedHand, **news)
    return next_id is not None


def _rate(hands: Sequence[Any]) -> _Rated:
    rated = _Rated([], [], [], [])
    results, scores = _results_by_hand(hands), _net_scores(hands)
    latest: dict[_Player, Any] = {}  # each one's last result in this batch
    edges: dict[tuple[str, str], Skill] = {}
    for counted in hands:
        landlord, *farmers = sorted(results[counted.pk], key=lambda result: result.role != Role.LANDLORD)
        players = [landlord, *farmers]
        for result in players:
            if previous := latest.get((result.user_id, result.game)):
                result.earlier, result.earlier_level = previous.skill, previous.title_level
            latest[result.user_id, result.game] = result
        before = [_skill(result.earlier, NEWCOMER) for result in players]
        mode = counted.game, counted.variant
        sides = Sides(before[0], before[1:], edges.get(mode) or _skill(counted.earlier, UNKNOWN_EDGE))
        if score := scores.get((counted.hand_id, landlord.seat)):  # a voided hand's entries sum to zero
            sides = after_hand(sides, landlord_won=score > 0)
        edges[mode], is_news = sides.edge, counted.edge is None and not counted.voided
        if counted.edge != list(sides.edge):
            counted.edge = sides.edge
            rated.hands.append(counted)
        for result, old, new in zip(players, before, [sides.landlord, *sides.farmers], strict=True):
            held = title_for(old.rating, old.hands, result.earlier_level or 0).level  # older results have no level
            level = title_for(new.rating, new.hands, held).level
            change = round(new.rating) - round(old.rating)
            if (result.skill, result.change, result.title_level) != (list(new), change, level):
                result.skill, result.change, result.title_level = new, change, level
                rated.results.append(result)
            if not result.has_later:  # only the latest result, so that a rebuild never shows an old rating
                rated.standings.append(_standing_after(result, new, level))
        if is_news:
            ratings = [SeatRating.of(r.user_id, Skill(*r.skill), r.title_level, r.change) for r in players]
            rated.news.append({"table_id": counted.table_id, "deal_number": counted.deal_number, "ratings": ratings})
    return rated


def _standing_after(result: Result, skill: Skill, title_level: int) -> Standing:
    return Standing(
        user_id=result.user_id,
        game=result.game,
        rating=skill.rating,
        deviation=skill.deviation,
        rated_hands=skill.hands,
        provisional=skill.hands < PROVISIONAL_HANDS,
        title_level=title_level,
    )


def _skill(stored: list[Any] | None, default: Skill) -> Skill:
    return Skill(*stored) if stored else default


def _hands_from(first_id: int, count: int) -> list[Any]:
    """Returns the next rated hands. Each is annotated with `earlier`: the landlord's advantage before it."""
    rated = CountedHand.objects.filter(rated=True)
    earlier = rated.filter(game=OuterRef("game"), variant=OuterRef("variant"), pk__lt=OuterRef("pk")).order_by("-pk")
    hand = Hand.objects.filter(pk=OuterRef("hand"))
    hands = rated.filter(pk__gte=first_id).annotate(
        earlier=Subquery(earlier.values("edge")[:1]),
        table_id=Subquery(hand.values("table")),
        deal_number=Subquery(hand.values("deal_number")),
    )
    return list(hands.order_by("pk")[:count])


def _results_by_hand(hands: Sequence[CountedHand]) -> dict[int, list[Any]]:
    """Returns the results by hand id, annotated with the player's `earlier` skill, `earlier_level` and `has_later`."""
    theirs = Result.objects.filter(rated=True, user=OuterRef("user"), game=OuterRef("game"))
    earlier = theirs.filter(counted__lt=OuterRef("counted")).order_by("-counted")
    rows = Result.objects.filter(counted__in=hands).annotate(
        earlier=Subquery(earlier.values("skill")[:1]),
        earlier_level=Subquery(earlier.values("title_level")[:1]),
        has_later=Exists(theirs.filter(counted__gt=OuterRef("counted"))),
    )
    results = defaultdict(list)
    for result in rows.defer("statistics").order_by("seat"):
        results[result.counted_id].append(result)
    return results


def _net_scores(hands: Sequence[CountedHand]) -> dict[tuple[int, int], int]:
    """Returns the sum of the ledger's entries, by (hand id, seat)."""
    entries = LedgerEntry.objects.filter(hand__in=[counted.hand_id for counted in hands])
    return {(hand, seat): net for hand, seat, net in entries.values_list("hand", "seat").annotate(net=Sum("amount"))}


def _post_uncounted_hands() -> None:
    missed = Hand.objects.filter(
        Exists(LedgerEntry.objects.filter(hand=OuterRef("pk"))),
        ~Exists(CountedHand.objects.filter(hand=OuterRef("pk"))),
        ~Exists(Posting.objects.filter(hand=OuterRef("pk"))),
        table__guided=False,
        table__clock__gt=NO_CLOCK,
    ).select_related("table")
    last = 0
    while hands := list(missed.filter(pk__gt=last).order_by("pk")[:_POSTING_BATCH_SIZE]):
        with write_transaction():
            for hand in hands:
                post(hand, at_rated_table=hand.table.rated)
        last = hands[-1].pk


def _recount_totals(user_id: int) -> None:
    """Recomputes one user's totals outside the lock. Retries if their totals changed meanwhile."""
    standings = Standing.objects.filter(user=user_id)
    while True:
        seen = dict(standings.values_list("game", "tallies"))
        totals: dict[str, Counter[str]] = defaultdict(Counter)
        for result in Result.objects.filter(user=user_id).select_related("counted").iterator():
            totals[result.game].update({} if result.counted.voided else totals_of(result))
        with locked_cursor():
            if seen == dict(standings.values_list("game", "tallies")):
                for game, total in totals.items():
                    fresh = {"tallies": stored_totals(total)}
                    Standing.objects.update_or_create(user_id=user_id, game=game, defaults=fresh)
                return
