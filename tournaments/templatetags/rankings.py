"""The standings and the log in templates."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

from django import template

from tournaments import figures
from tournaments.formats.scoring import Score
from tournaments.models import Notice, Tournament
from tournaments.services import log
from tournaments.services.standings import Line, standings_of

register = template.Library()
register.filter("columns", figures.columns_of)
register.filter("figure_of", figures.Column.text)
register.filter("remarks", figures.remarks_on)


@register.filter
def score_in(score: Score, tournament: Tournament) -> str:
    return figures.shown(score, signed=not tournament.system.shares_deals)


@register.filter
def split_in(rows: Sequence[Any], parts: int) -> list[Sequence[Any]]:
    length = math.ceil(len(rows) / parts)
    return [rows[first : first + length] for first in range(0, len(rows), length)]


@register.simple_tag
def explain_ranking(tournament: Tournament) -> str:
    return figures.explanation(tournament, standings_of(tournament).lines)


@register.simple_tag
def line_of(tournament: Tournament, user_id: int) -> Line:
    return next(line for line in standings_of(tournament).lines if line.entry.user_id == user_id)


@register.simple_tag
def log_lines(tournament: Tournament, notices: Iterable[Notice], for_staff: object) -> list[log.LogLine]:
    return log.told(tournament, notices, for_staff=bool(for_staff))
