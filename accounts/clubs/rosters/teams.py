"""Finds each person's team, which a sheet often names only once, in a cell that is merged down the team's rows."""

from itertools import pairwise

import regex

from accounts.clubs.rosters import words
from accounts.clubs.rosters.roster import Line, Roster

_TEAM = regex.compile(r".{1,12}(?:[部班组組队隊室处科院系厂]|公司|中心|车间)")
_DITTO = regex.compile(r"同上|[〃″\"”]")
_NO_TEAM = regex.compile(r"[-—–/／\\]*|无|暂无|个人|n/?a|none", regex.IGNORECASE)


def looks_like_one(word: str) -> bool:
    return bool(_TEAM.fullmatch(word))


def choose_column(headed: list[int], others: list[int], people: list[Line]) -> int:
    """Returns the first headed column that tells people apart, or else one whose words look like teams, or else 0."""
    values = {number: {line.cell(number) for line in people} - {""} for number in headed + others}
    varied = [number for number in headed if len(values[number]) > 1]
    likely = [number for number in others if 2 * sum(map(looks_like_one, values[number])) > len(values[number])]
    return next(iter(varied + [number for number in headed if values[number]] + likely), 0)


def read_column(roster: Roster, people: list[Line], column: int) -> dict[int, str]:
    """Returns the teams by line number.

    A workbook says which cells are merged. Saved as CSV or pasted, they are empty cells below a team that is never
    written twice in a row. Otherwise an empty cell is a person with no team.
    """
    cells = [line.cell(column) or line.merged.get(column, "") for line in people]
    is_never_repeated = not any(upper and upper == lower for upper, lower in pairwise(cells))
    was_merged = is_never_repeated and any(cells[:1]) and 3 * cells.count("") > len(cells)
    if was_merged:
        roster.add_note("teams_filled_down")
    teams, team = {}, ""
    for line, cell in zip(people, cells, strict=True):
        if not (_DITTO.fullmatch(cell) or (was_merged and not cell)):
            team = "" if _NO_TEAM.fullmatch(cell) else words.unpadded(cell)
        teams[line.number] = team
    return teams
