"""A tournament's results as spreadsheet rows, and their XLSX and CSV files.

Players choose their own names, so a spreadsheet program must never read a text as a formula, a number or a date.
"""

import io
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Final

from defusedcsv import csv
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from xlsxwriter import Workbook

from accounts.models import User
from tournaments import wording
from tournaments.formats.scoring import Score
from tournaments.models import Entry, Tournament
from tournaments.selectors import lists, log, standings
from tournaments.selectors.changes import listed
from tournaments.selectors.standings import Line
from tournaments.teams.selectors import Member, TeamLine

Cell = str | int | float
Row = list[Cell]

_MAX_COLUMN_WIDTH: Final = 90
_LOOKS_LIKE_A_NUMBER: Final = re.compile(r"(?=.*\d)[\d\s.,:/%()$¥e+\-年月日时分]+|true|false", re.IGNORECASE)
_FORMULA_SIGNS: Final = ("=", "+", "-", "@")


@dataclass(frozen=True)
class Sheet:
    title: str
    heading: list[str]
    rows: list[Row]


def standings_sheet(tournament: Tournament, lines: list[Line], teams: list[TeamLine], *, for_staff: bool) -> Sheet:
    """Has a row for each player: the score, the rounds and the correction that add up to it, then the tie-breaks.

    If there are teams, the last columns have the team with its rank and score, because a CSV has no second sheet.
    """
    rounds = range(1, tournament.round_number + 1)
    others = [column for column in standings.columns_of(tournament) if column.measure != "score"]
    names = lists.names_of(tournament, [line.entry.user for line in lines], for_staff=for_staff)
    heading = [_("Rank"), _("Name"), _("Username"), pgettext("standings", "Score")]
    heading += [wording.round_name(tournament, number) for number in rounds]
    heading += [_("Correction"), *(str(column.label) for column in others), _("Place by lot"), _("Status")]
    heading += [_("Team"), _("Team’s rank"), _("Team’s score")] if teams else []
    team_of = {member.user_id: team for team in teams for member in team.members}
    rows: list[Row] = []
    for line in lines:
        user, standing = line.entry.user, line.standing
        row: Row = [standing.rank, names[user.pk], _username(user), _number(standing.score)]
        row += [_round_cell(tournament, line, number) for number in rounds]
        row += [standing.correction, *(_number(column.value(line)) for column in others), standing.lot_place or ""]
        status = [line.entry.get_status_display(), line.entry.get_cut_by_display()]
        if not standing.played:
            status.append(_("Did not play"))
        row.append(" · ".join(filter(None, status)))
        if teams:
            row += [team.name, team.rank, _number(team.score)] if (team := team_of.get(user.pk)) else ["", "", ""]
        rows.append(row)
    return Sheet(_("Standings"), heading, rows)


def teams_sheet(teams: list[TeamLine]) -> Sheet:
    heading = [_("Rank"), _("Team"), pgettext("standings", "Score"), _("Wins"), _("Who counts"), _("Other members")]
    rows: list[Row] = []
    for team in teams:
        members = (
            listed([_with_score(one) for one in team.members if one.counts == counts]) for counts in (True, False)
        )
        rows.append([team.rank, team.name, _number(team.score), team.wins, *members])
    return Sheet(_("Team standings"), heading, rows)


def hands_sheet(tournament: Tournament, lines: list[Line], *, for_staff: bool) -> Sheet:
    """Has a row for every seat of every hand, bots included, because each score depends on the others."""
    results = standings.results_of(tournament)
    people = User.objects.in_bulk({result.player for result in results if result.player})
    names = lists.names_of(tournament, list(people.values()), for_staff=for_staff)
    ranked = {line.entry.user_id for line in lines}
    heading = [pgettext("column", "Round"), pgettext("column", "Table"), pgettext("column", "Hand")]
    heading += [_("Name"), _("Username"), _("Hand points"), pgettext("standings", "Score"), _("Remarks")]
    rows: list[Row] = []
    for result, score in zip(results, tournament.format_rules.worth(results), strict=True):
        if result.player is None:
            who: Row = [_("A bot"), ""]
        else:
            who = [names[result.player], _username(people[result.player])]
        remarks = [_("Voided")] if result.voided else []
        if result.player is not None and result.player not in ranked:
            remarks.append(_("Stand-in, not ranked"))
        rows.append([result.round, result.table, result.hand, *who, result.points, _number(score), " · ".join(remarks)])
    return Sheet(_("Hand by hand"), heading, rows)


def tables_sheet(tournament: Tournament, *, for_staff: bool) -> Sheet:
    """With real cards, a table's whole round is one result."""
    results = standings.results_of(tournament)
    people = User.objects.in_bulk({result.player for result in results})
    names = lists.names_of(tournament, list(people.values()), for_staff=for_staff)
    heading = [pgettext("column", "Round"), pgettext("column", "Table"), _("Name"), _("Username")]
    rows: list[Row] = [
        [result.round, result.table, names[result.player], _username(people[result.player]), result.points]
        for result in results
        if result.player
    ]
    return Sheet(_("Table by table"), [*heading, pgettext("standings", "Score")], rows)


def log_sheet(tournament: Tournament, *, for_staff: bool) -> Sheet:
    rows: list[Row] = [
        [f"{line.made_at.astimezone(tournament.zone):%Y-%m-%d %H:%M:%S}", line.text]
        for line in log.lines(tournament, lists.notices_of(tournament), for_staff=for_staff)
    ]
    return Sheet(_("Organisers’ log"), [_("Time"), _("What happened")], rows)


def as_xlsx(sheets: Iterable[Sheet]) -> bytes:
    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as workbook:
        heading = workbook.add_format({"bold": True, "bottom": 1})
        text = workbook.add_format({"num_format": "@"})  # stays text even if somebody edits the cell
        for sheet in sheets:
            page = workbook.add_worksheet(sheet.title)
            page.write_row(0, 0, sheet.heading, heading)
            page.freeze_panes(1, 0)
            for row, cells in enumerate(sheet.rows, 1):
                for column, cell in enumerate(cells):
                    if isinstance(cell, str):
                        page.write_string(row, column, cell, text)
                    else:
                        page.write_number(row, column, cell)
            for column, cells_below in enumerate(zip(sheet.heading, *sheet.rows, strict=True)):
                page.set_column(column, column, min(_MAX_COLUMN_WIDTH, max(map(_width, cells_below)) + 2))
    return file.getvalue()


def as_csv(sheet: Sheet) -> bytes:
    """Adds a byte order mark. Without one, Chinese Excel reads UTF-8 as GBK."""
    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow(sheet.heading)
    writer.writerows([_escape_text(cell) if isinstance(cell, str) else cell for cell in row] for row in sheet.rows)
    return file.getvalue().encode("utf-8-sig")


def _round_cell(tournament: Tournament, line: Line, number: int) -> Cell:
    if scores := [hand.score for hand in line.standing.hands if hand.round == number]:
        return _number(sum(scores))
    if number in line.standing.byes:
        worth = line.standing.byes[number]
        return _("Bye (%(score)d)") % {"score": worth} if worth else pgettext("standings", "Bye")
    if line.entry.cut_after is not None and line.entry.cut_after < number:
        return str(Entry.Status.ELIMINATED.label)
    is_in_play = number == tournament.round_number and not (tournament.is_over or tournament.is_between_rounds)
    return "" if is_in_play and line.entry.status == Entry.Status.CHECKED_IN else _("Missed")


def _number(score: Score) -> int | float:
    return int(score) if score.denominator == 1 else round(float(score), 4)


def _with_score(member: Member) -> str:
    return member.name if member.score is None else f"{member.name} ({_number(member.score):+})"


def _username(user: User) -> str:
    """A guest's username is generated, and means nothing to an organiser."""
    return "" if user.is_guest else user.username


def _escape_text(cell: str) -> str:
    """Escapes what defusedcsv misses: full-width formula signs, and names such as 007 or 3-1 (with a tab)."""
    plain = unicodedata.normalize("NFKC", cell)
    if plain.startswith(_FORMULA_SIGNS):
        return f"'{cell}"
    return f"{cell}\t" if _LOOKS_LIKE_A_NUMBER.fullmatch(plain) else cell


def _width(cell: Cell) -> int:
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in str(cell))
