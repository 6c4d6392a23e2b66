"""The standings and the log in templates."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

from django import template

from tournaments.formats.scoring import Score
from tournaments.models import Notice, Tournament
from tournaments.selectors import lists, standings
from tournaments.selectors.lists import LogLine
from tournaments.selectors.standings import Column, Line, standings_of

register = template.Library()
register.filter("columns", standings.columns_of)
register.filter("figure_of", Column.text)
register.filter("remarks", standings.remarks_on)


@register.filter
def score_in(score: Score, tournament: Tournament) -> str:
    return standings.shown(score, signed=not tournament.system.shares_deals)


@register.filter
def split_in(rows: Sequence[Any], parts: int) -> list[Sequence[Any]]:
    length = math.ceil(len(rows) / parts)
    return [rows[first : first + length] for first in range(0, len(rows), length)]


@register.simple_tag
def explain_ranking(tournament: Tournament) -> str:
    return standings.explanation(tournament, standings_of(tournament).lines)


@register.simple_tag
def line_of(tournament: Tournament, user_id: int) -> Line:
    return next(line for line in standings_of(tournament).lines if line.entry.user_id == user_id)


@register.simple_tag
def log_lines(tournament: Tournament, notices: Iterable[Notice], for_staff: object) -> list[LogLine]:
    return lists.told(tournament, notices, for_staff=bool(for_staff))
