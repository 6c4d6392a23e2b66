"""The standings, recounted from the hands themselves in the same few queries whatever the size of the field."""

import threading
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Final

from cachetools import TTLCache
from django.db.models import Sum
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext, pgettext_lazy
from django_stubs_ext import StrOrPromise

from accounts.clubs.selectors import tell_apart
from tables.models import Hand, Move, Seat
from tournaments.formats.scoring import Result, Score
from tournaments.formats.standings import Entrant, Standing, rank
from tournaments.models import Entry, Notice, Placement, Tournament

_KEPT_SECONDS: Final = 10  # only a changed name has to wait this long
_GONE: Final = (Entry.Status.WITHDRAWN, Entry.Status.DROPPED)


_SCORE: Final = pgettext_lazy("standings", "Score")


@dataclass(frozen=True)
class Line:
    entry: Entry  # with its user loaded
    standing: Standing
    name: str  # for everybody to read; namesakes have a mark
    round_reached: int  # where there are cuts


@dataclass(frozen=True)
class Standings:
    """Shared between requests, so never modified."""

    lines: list[Line]  # best first; everybody who has had a seat or a bye
    final: bool  # never while a table plays


_cache: TTLCache[tuple[str, int, int | None], Standings] = TTLCache(maxsize=64, ttl=_KEPT_SECONDS)
_cache_lock = threading.Lock()


def standings_of(tournament: Tournament) -> Standings:
    """Up to date, and one query unless something has changed. A shared deal counts only once it is released."""
    stored = Tournament.objects.annotate(played=Sum("rounds__tables__table__hands_played")).get(id=tournament.id)
    key = (stored.id, stored.version, stored.played)
    with _cache_lock:
        standings = _cache.get(key)
    if standings is None:
        standings = Standings(recount(stored), final=stored.status == Tournament.Status.FINISHED)
        with _cache_lock:
            _cache[key] = standings
    return standings


def recount(tournament: Tournament) -> list[Line]:
    entries = {entry.user_id: entry for entry in tournament.entries.filter(ranked=True).select_related("user")}
    results = results_of(tournament)
    ranked = rank(tournament.system, _entrants(tournament, entries, results), results)
    names = tell_apart((entry.user for entry in entries.values()), tournament.club, for_staff=False)
    # Those who have passed the latest cut have reached the next round, even before it opens.
    furthest = max([tournament.round_number, *(entry.cut_after + 1 for entry in entries.values() if entry.cut_after)])
    return [
        Line(entry := entries[standing.player], standing, names[standing.player], entry.cut_after or furthest)
        for standing in ranked
    ]


def results_of(tournament: Tournament) -> list[Result]:
    """Every seat's share of every hand that counts, those of bots and stand-ins too."""
    results = list(_hands_played(tournament))
    if tournament.system.shares_deals and not tournament.old_ranking:
        results += _hands_never_dealt(tournament, {(result.round, result.hand) for result in results})
    return sorted(results, key=lambda result: (result.round, result.table, result.hand, result.seat))


def _entrants(tournament: Tournament, entries: dict[int, Entry], results: list[Result]) -> Iterator[Entrant]:
    byes: dict[int, list[int]] = defaultdict(list)
    sat_out = Placement.objects.filter(round__tournament=tournament, table=None).order_by("round__number")
    for player, round_number in sat_out.values_list("user", "round__number"):
        byes[player].append(round_number)
    corrected = tournament.notices.filter(kind=Notice.Kind.SCORE_CORRECTED)
    corrections = dict(corrected.values_list("player").annotate(Sum("amount")))
    did_not_play = _did_not_play(tournament, entries, results, had_bye=set(byes))
    for player, entry in entries.items():
        correction, played = corrections.get(player, 0), player not in did_not_play
        yield Entrant(player, entry.lot, tuple(byes[player]), correction, entry.cut_after, played)


def _did_not_play(
    tournament: Tournament, entries: dict[int, Entry], results: list[Result], *, had_bye: set[int]
) -> set[int]:
    """Returns the players who rank last. Someone who may still play is never among them.

    A player who left, or whose time ran out, must have made a move of their own: auto-play alone does not count.
    A player who stayed to the end needs only a hand or a bye.
    """
    if tournament.old_ranking:
        return set()
    gone = {player for player, entry in entries.items() if entry.status in _GONE}
    dealt_in = {result.player for result in results if result.player}
    missing, doubtful = gone - dealt_in, set(gone)
    if tournament.is_over:
        missing |= entries.keys() - dealt_in - had_bye
        timed_out = Seat.objects.filter(table__round_table__round__tournament=tournament, time_outs__gt=0)
        doubtful |= entries.keys() & set(timed_out.values_list("user", flat=True))
    return missing if tournament.exhibition else missing | (doubtful - _made_a_move(tournament, doubtful, results))


def _made_a_move(tournament: Tournament, players: set[int], results: list[Result]) -> set[int | None]:
    """Returns who moved in person at these players' tables. It goes by hand, because a seat can change players."""
    tables = Placement.objects.filter(round__tournament=tournament, user__in=players).values("table__table")
    moves = Move.objects.filter(hand__table__in=tables, source=Move.Source.PLAYER).order_by()
    table = "hand__table__round_table"
    moved = set(moves.values_list(f"{table}__round__number", f"{table}__number", "hand__number", "seat").distinct())
    return {result.player for result in results if (result.round, result.table, result.hand, result.seat) in moved}


def _hands_played(tournament: Tournament) -> Iterator[Result]:
    hands = Hand.objects.filter(table__round_table__round__tournament=tournament, counts=True, released=True)
    where = ("table__round_table__round__number", "table__round_table__number", "number")
    rows = hands.exclude(settled_at=None).values_list(*where, "players", "scores", "voided")
    for round_number, table, hand, players, scores, voided in rows:
        for seat, (player, points) in enumerate(zip(players, scores, strict=True)):
            user_id = int(player["user"]) if player["user"] else None
            yield Result(user_id, round_number, table, hand, seat, points, voided)


def _hands_never_dealt(tournament: Tournament, deals: set[tuple[int, int]]) -> Iterator[Result]:
    """A table that was closed early missed deals that the others played. They count as voided."""
    seats = Seat.objects.filter(table__round_table__round__tournament=tournament, table__abandoned=True)
    where = ("table__round_table__round__number", "table__round_table__number", "number")
    for round_number, table, seat, player, played in seats.values_list(*where, "user", "table__hands_played"):
        for hand in range(played + 1, tournament.hands_per_round + 1):
            if (round_number, hand) in deals:
                yield Result(player, round_number, table, hand, seat, 0, voided=True)


@dataclass(frozen=True)
class Column:
    measure: str
    label: StrOrPromise
    value: Callable[[Line], Score]
    is_points: bool = False  # of hands, which are won and lost, so shown with a sign

    def text(self, line: Line) -> str:
        return shown(self.value(line), signed=self.is_points)


def columns_of(tournament: Tournament) -> list[Column]:
    """In the order in which they decide."""
    in_points = not tournament.system.shares_deals
    columns = [
        Column("survival", gettext_lazy("Round reached"), lambda line: line.round_reached),
        Column("score", _SCORE, lambda line: line.standing.score, is_points=in_points),
        Column("points", gettext_lazy("Hand points"), lambda line: line.standing.points, is_points=True),
        Column("wins", gettext_lazy("Hands won"), lambda line: line.standing.wins),
        Column("opponents", gettext_lazy("Table-mates’ scores"), lambda line: line.standing.opponents, is_points=True),
    ]
    by_measure = {column.measure: column for column in columns}
    return [by_measure[measure] for measure in tournament.system.figures]


def shown(score: Score, *, signed: bool) -> str:
    """With up to two decimals."""
    digits = f"{abs(float(score)):.2f}".rstrip("0").rstrip(".")
    if score < 0:
        return f"−{digits}"
    return f"+{digits}" if signed and score else digits


def remarks_on(line: Line) -> list[str]:
    """What else a reader needs to make sense of the line."""
    standing, remarks = line.standing, []
    if line.entry.status != Entry.Status.CHECKED_IN:
        remarks.append(line.entry.get_status_display())
    if line.entry.cut_by:
        remarks.append(line.entry.get_cut_by_display())
    if not standing.played:
        remarks.append(_("Did not play"))
    if standing.byes:
        remarks.append(pgettext("standings", "Bye") + (f" ×{len(standing.byes)}" if len(standing.byes) > 1 else ""))
    if standing.lot_place:
        remarks.append(_("By lot"))
    return remarks


def explanation(tournament: Tournament, lines: list[Line]) -> str:
    """How to read the order of these lines."""
    order = " › ".join(str(column.label) for column in columns_of(tournament))
    sentences = [
        _("Ranked by: %(order)s. Higher is better, and each breaks a tie in the one before.") % {"order": order}
    ]
    if tournament.system.shares_deals:
        sentences.append(_("On each deal you score 2 for each result beaten with the same cards, and 1 for each tied."))
    if not tournament.old_ranking:
        if any(line.standing.byes for line in lines):
            cuts = tournament.system.survivors
            sentences.append(_("A bye scores 0 and passes the cut.") if cuts else _("A bye earns the round’s average."))
        if tournament.system.shares_deals and any(hand.voided for line in lines for hand in line.standing.hands):
            sentences.append(_("A voided hand earns the average, and the others are scaled up to the full field."))
    if not all(line.standing.played for line in lines):
        sentences.append(_("Those who did not play rank last."))
    if tournament.system.survivors:
        sentences.append(
            _("Players who are equal in every figure are ordered by a lot drawn at registration, also at a cut.")
        )
    elif any(line.standing.lot_place for line in lines):
        sentences.append(_("Players who are equal in every figure are ordered by a lot drawn at registration."))
    return " ".join(sentences)
