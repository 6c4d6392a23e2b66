"""The certificates (奖状) for a finished tournament's top players and teams."""

from dataclasses import dataclass
from typing import Annotated, Final, Literal

from django.utils.dateformat import format as format_date
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from accounts.common.api import with_description
from accounts.common.errors import Conflict
from tournaments.models import Tournament
from tournaments.selectors.standings import standings_of
from tournaments.teams.selectors import team_lines, team_names

_DIGITS: Final = "〇一二三四五六七八九"


@dataclass(frozen=True)
class Certificate:
    kind: Annotated[Literal["player", "team"], with_description("Whom it is for.")]
    rank: Annotated[int, with_description("From 1.")]
    name: Annotated[str, with_description("The player's or the team's.")]
    team: Annotated[str, with_description("A player's team, or empty.")]
    members: Annotated[list[str], with_description("The names of a team's members who played.")]
    award: Annotated[str, with_description("The place in words.")]
    date: Annotated[str, with_description("The day on which the tournament ended, in words.")]


def certificates_of(tournament: Tournament, *, players: int, teams: int) -> list[Certificate]:
    """Returns those of the top so many teams, and then players. Nobody gets one without playing."""
    if tournament.status != Tournament.Status.FINISHED:
        raise Conflict("not_finished", _("Certificates can be printed once the tournament has finished."))
    lines, all_teams, date = standings_of(tournament).lines, team_lines(tournament), _date(tournament)
    team_of = team_names(all_teams)
    played = {line.entry.user_id: line.entry.user.display_name for line in lines if line.standing.played}
    certificates = []
    for team in (team for team in all_teams[:teams] if team.played):
        members = [played[member.user_id] for member in team.members if member.user_id in played]
        award = _("%(place)s among the teams") % {"place": _place(team.rank)}
        certificates.append(Certificate("team", team.rank, team.name, "", members, award, date))
    for line in (line for line in lines[:players] if line.standing.played):
        user_id, rank = line.entry.user_id, line.standing.rank
        award = _("%(place)s among the players") % {"place": _place(rank)} if all_teams else _place(rank)
        certificates.append(Certificate("player", rank, played[user_id], team_of.get(user_id, ""), [], award, date))
    return certificates


def _is_chinese() -> bool:
    return get_language() == "zh-hans"


def _place(rank: int) -> str:
    if _is_chinese():
        return f"第{_in_chinese(rank)}名"
    suffix = "th" if 10 < rank < 14 else {1: "st", 2: "nd", 3: "rd"}.get(rank % 10, "th")
    return f"{rank}{suffix} place"


def _date(tournament: Tournament) -> str:
    day = (tournament.finished_at or tournament.starts_at).astimezone(tournament.zone)
    if _is_chinese():
        year = "".join(_DIGITS[int(digit)] for digit in str(day.year))
        return f"{year}年{_in_chinese(day.month)}月{_in_chinese(day.day)}日"
    return format_date(day, "j F Y")


def _in_chinese(number: int) -> str:
    """From 1 to 99. A certificate has no Arabic numerals."""
    tens, ones = divmod(number, 10)
    return (_DIGITS[tens] if tens > 1 else "") + ("十" if tens else "") + (_DIGITS[ones] if ones else "")
