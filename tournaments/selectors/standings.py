"""The standings and their columns. They are computed from the hands, in a constant number of queries."""

import threading
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Final

from cachetools import TLRUCache, cached
from django.db.models import F, Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext, pgettext_lazy
from django_stubs_ext import StrOrPromise

from accounts.clubs.selectors import tell_apart
from accounts.common.pacing import paced
from tables.models import Hand, Move, Seat, Table
from tournaments import wording
from tournaments.formats.scoring import Result, Score
from tournaments.formats.standings import Entrant, Standing, rank, rank_with_final
from tournaments.models import Entry, Notice, Placement, Tournament
from tournaments.selectors.stamps import Stamp, stamp_of

_CACHE_SECONDS: Final = 10  # more for long standings; any change except a player's new name also changes the stamp
_CACHED_LINES: Final = 25_000
_GONE: Final = (Entry.Status.WITHDRAWN, Entry.Status.DROPPED)


_SCORE: Final = pgettext_lazy("standings", "Score")


@dataclass(frozen=True)
class Line:
    """One player's row in the standings."""

    entry: Entry  # with its user loaded
    standing: Standing
    name: str  # the name to show; it has a mark if two players share it
    round_reached: int  # only meaningful in a knockout
    qualifies: bool = False  # they would be in the final if it began now


@dataclass(frozen=True, eq=False)
class Standings:
    """Requests share one cached copy, so never modify it."""

    lines: list[Line]  # best first; includes everybody who has had a seat or a bye
    final: bool  # true once the tournament has finished


@dataclass(frozen=True)
class Column:
    """One figure that decides the ranking. Every page and export of standings takes its columns from `columns_of`."""

    measure: str
    label: StrOrPromise
    value: Callable[[Line], Score]
    is_points: bool = False  # hand points can be won or lost, so they are shown with a sign

    def text(self, line: Line) -> str:
        return format_score(self.value(line), signed=self.is_points)


def standings_of(tournament: Tournament) -> Standings:
    """Returns the current standings, in one query if they are cached. A duplicate deal counts once it is released."""
    return _standings_at(stamp_of(tournament))


def ranked_entries(tournament: Tournament) -> list[tuple[Entry, Standing]]:
    """Returns everybody who may be paired, best first. It includes those who have not played yet."""
    rows = tournament.entries.all()
    if tournament.round_number:
        rows = rows.filter(Q(ranked=True) | Q(status=Entry.Status.CHECKED_IN))
    entries = {entry.user_id: entry for entry in paced(rows.iterator())}
    return [(entries[standing.player], standing) for standing in _rank(tournament, entries)]


def results_of(tournament: Tournament) -> list[Result]:
    """Returns each seat's result in every hand that counts, including those of bots and stand-ins."""
    results = list(_rounds_scored(tournament) if tournament.is_cards else _hands_played(tournament))
    if tournament.format_rules.shares_deals and not tournament.old_ranking:
        shared = {(result.round, result.hand) for result in results if not tournament.is_final(result.round)}
        results += _hands_never_dealt(tournament, shared)
    return sorted(results, key=lambda result: (result.round, result.table, result.hand, result.seat))


def columns_of(tournament: Tournament) -> list[Column]:
    """Returns the format's columns, in tie-break order."""
    in_points = not tournament.format_rules.shares_deals
    wins = gettext_lazy("Rounds won") if tournament.is_cards else gettext_lazy("Hands won")
    columns = [
        Column("survival", gettext_lazy("Round reached"), lambda line: line.round_reached),
        Column("score", _SCORE, lambda line: line.standing.score, is_points=in_points),
        Column(
            "qualifying_score",
            gettext_lazy("Qualifying score"),
            lambda line: line.standing.qualifying_score,
            is_points=in_points,
        ),
        Column("points", gettext_lazy("Hand points"), lambda line: line.standing.points, is_points=True),
        Column("wins", wins, lambda line: line.standing.wins),
        Column("opponents", gettext_lazy("Table-mates’ scores"), lambda line: line.standing.opponents, is_points=True),
    ]
    by_measure = {column.measure: column for column in columns}
    if tournament.final_rounds == 1:  # it would only repeat who is eliminated, and a phone has no room for it
        del by_measure["survival"]
    return [by_measure[measure] for measure in tournament.format_rules.figures if measure in by_measure]


def format_score(score: Score, *, signed: bool) -> str:
    """Formats a score with at most two decimals."""
    digits = f"{abs(float(score)):.2f}".rstrip("0").rstrip(".")
    if score < 0:
        return f"−{digits}"
    return f"+{digits}" if signed and score else digits


def remarks_on(line: Line) -> list[str]:
    """Returns the tags that are shown beside a player's name, such as "Bye" or "Withdrawn"."""
    standing, remarks = line.standing, []
    if line.entry.status not in (Entry.Status.CHECKED_IN, Entry.Status.REGISTERED):
        remarks.append(line.entry.get_status_display())
    if line.qualifies:
        remarks.append(_("In a qualifying place"))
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
    """Returns a paragraph that explains how these lines are ranked."""
    order = " › ".join(str(column.label) for column in columns_of(tournament))
    sentences = [
        _("Ranked by: %(order)s. Higher is better, and each breaks a tie in the one before.") % {"order": order}
    ]
    if tournament.is_in_final:
        sentences += [_("Finalists rank above everybody else."), wording.final_scoring(tournament)]
        sentences.append(_("The figures after the score come from the qualifying rounds."))
    elif tournament.final:
        sentences.append(wording.who_qualifies(tournament))
    if tournament.format_rules.shares_deals:
        sentences.append(_("On each deal you score 2 for each result beaten with the same cards, and 1 for each tied."))
    if not tournament.old_ranking:
        if any(line.standing.byes for line in lines):
            cuts = tournament.format_of(1).survivors
            sentences.append(_("A bye scores 0 and passes the cut.") if cuts else _("A bye earns the round’s average."))
        if tournament.format_rules.shares_deals and any(hand.voided for line in lines for hand in line.standing.hands):
            sentences.append(
                _("A voided or unplayed hand earns the average, and the others are scaled up to the full field.")
            )
    if not all(line.standing.played for line in lines):
        sentences.append(_("Those who did not play rank last."))
    if tournament.format_rules.survivors:
        sentences.append(
            _("Players who are equal in every figure are ordered by a lot drawn at registration, also at a cut.")
        )
    elif any(line.standing.lot_place for line in lines):
        sentences.append(_("Players who are equal in every figure are ordered by a lot drawn at registration."))
    return " ".join(sentences)


@cached(
    TLRUCache(
        _CACHED_LINES,
        ttu=lambda _key, standings, now: now + _CACHE_SECONDS + len(standings.lines) / 200,
        getsizeof=lambda standings: len(standings.lines) + 100,
    ),
    condition=threading.Condition(),  # those who ask at once wait for one computation
)
def _standings_at(stamp: Stamp) -> Standings:
    stored = Tournament.objects.get(id=stamp.tournament_id)
    return Standings(_compute_lines(stored), final=stored.status == Tournament.Status.FINISHED)


def _compute_lines(tournament: Tournament) -> list[Line]:
    entries = {
        entry.user_id: entry
        for entry in paced(tournament.entries.filter(ranked=True).select_related("user").iterator())
    }
    ranked = _rank(tournament, entries)
    names = tell_apart((entry.user for entry in entries.values()), tournament.club, for_staff=False)
    # Players who passed the latest cut have reached the next round, even before it opens.
    furthest = max([tournament.round_number, *(entry.cut_after + 1 for entry in entries.values() if entry.cut_after)])
    qualifiers = _qualifiers(tournament, ranked, entries)
    return [
        Line(
            entry := entries[standing.player],
            standing,
            names[entry.user_id],
            entry.cut_after or furthest,
            entry.user_id in qualifiers,
        )
        for standing in paced(ranked)
    ]


def _qualifiers(tournament: Tournament, ranked: list[Standing], entries: dict[int, Entry]) -> set[int]:
    """Returns who would be in a final that is still to come, if everybody came. Before any result, that is nobody."""
    if not tournament.final or tournament.is_in_final or tournament.is_over or not any(each.hands for each in ranked):
        return set()
    still_in = [standing.player for standing in ranked if entries[standing.player].status not in _GONE]
    return set(still_in[: tournament.finalists_among(len(still_in))])


def _rank(tournament: Tournament, entries: dict[int, Entry]) -> list[Standing]:
    results = results_of(tournament)
    entrants = list(paced(_entrants(tournament, entries, results)))
    if not tournament.is_in_final:
        return rank(tournament.format_rules, entrants, results)
    rounds, carry = tournament.qualifying_rounds, tournament.carry_scores
    return rank_with_final(tournament.format_of(1), entrants, results, qualifying_rounds=rounds, carry=carry)


def _entrants(tournament: Tournament, entries: dict[int, Entry], results: list[Result]) -> Iterator[Entrant]:
    byes: dict[int, list[int]] = defaultdict(list)
    sat_out = Placement.objects.filter(round__tournament=tournament, table=None).order_by("round__number")
    for player, round_number in sat_out.values_list("user", "round__number"):
        byes[player].append(round_number)
    corrected = tournament.notices.filter(kind=Notice.Kind.SCORE_CORRECTED)
    corrections = Counter[tuple[int, bool]]()  # by player, and whether it belongs to the final
    for player, amount, details in corrected.values_list("player", "amount", "details"):
        corrections[player, tournament.is_in_final and "final" in details] += amount or 0
    did_not_play = _did_not_play(tournament, entries, results, had_bye=set(byes))
    for player, entry in entries.items():
        correction, in_final, played = corrections[player, False], corrections[player, True], player not in did_not_play
        yield Entrant(player, entry.lot, tuple(byes[player]), correction, entry.cut_after, played, in_final)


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
    if tournament.exhibition or tournament.is_cards:
        return missing
    return missing | (doubtful - _made_a_move(tournament, doubtful, results))


def _made_a_move(tournament: Tournament, players: set[int], results: list[Result]) -> set[int | None]:
    """Returns who moved in person at these players' tables. It goes by hand, because a seat can change players."""
    tables = Placement.objects.filter(round__tournament=tournament, user__in=players).values("table__table")
    moves = Move.objects.filter(hand__table__in=tables, source=Move.Source.PLAYER).order_by()
    table = "hand__table__round_table"
    moved = set(moves.values_list(f"{table}__round__number", f"{table}__number", "hand__number", "seat").distinct())
    return {result.player for result in results if (result.round, result.table, result.hand, result.seat) in moved}


def _hands_played(tournament: Tournament) -> Iterator[Result]:
    hands = Hand.objects.filter(table__round_table__round__tournament=tournament, counts=True, released=True)
    if tournament.format_rules.shares_deals:  # a deal is released a few tables at a time, and counts after the last
        in_final = Q(table__round_table__round__number__gt=tournament.qualifying_rounds)
        hands = hands.filter(Q(number__lte=F("table__round_table__round__deals_released")) | in_final)
    where = ("table__round_table__round__number", "table__round_table__number", "number")
    rows = hands.exclude(settled_at=None).values_list(*where, "players", "scores", "voided")
    for round_number, table, hand, players, scores, voided in paced(rows.iterator()):
        for seat, (player, points) in enumerate(zip(players, scores, strict=True)):
            user_id = int(player["user"]) if player["user"] else None
            yield Result(user_id, round_number, table, hand, seat, points, voided)


def _rounds_scored(tournament: Tournament) -> Iterator[Result]:
    """With real cards, a table's whole round is one result, however its scores were entered."""
    seats = Placement.objects.filter(round__tournament=tournament)
    rows = seats.values_list("user", "round__number", "table__number", "seat", "table__scores")
    for user_id, round_number, table, seat, scores in paced(rows.iterator()):
        if table and scores and seat is not None:  # not a bye, and its scores are in
            yield Result(user_id, round_number, table, 1, seat, scores[seat])


def _hands_never_dealt(tournament: Tournament, deals: set[tuple[int, int]]) -> Iterator[Result]:
    """Yields a voided result for each deal that a table missed because it was closed early, or ran out of time."""
    seats = Seat.objects.filter(
        table__round_table__round__tournament=tournament,
        table__status=Table.Status.FINISHED,
        table__hands_played__lt=tournament.hands_per_round,
    )
    where = ("table__round_table__round__number", "table__round_table__number", "number")
    for round_number, table, seat, player, played in seats.values_list(*where, "user", "table__hands_played"):
        for hand in range(played + 1, tournament.hands_per_round + 1):
            if (round_number, hand) in deals:
                yield Result(player, round_number, table, hand, seat, 0, voided=True)
