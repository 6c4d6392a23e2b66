"""A tournament's pictures for sharing: its invitation and its podium."""

from django.http import HttpRequest, QueryDict
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.common.pictures import Picture, PicturePerson
from tables.wording import table_title
from tournaments import wording
from tournaments.formats.scoring import Score
from tournaments.models import Tournament
from tournaments.selectors import access, standings
from tournaments.services import joining
from tournaments.teams import selectors as teams


def invitation_picture(request: HttpRequest, query: QueryDict, tournament_id: str, code: str = "") -> Picture:
    """Anybody with the link sees as much. With a `code`, the picture also lets them into the club."""
    tournament = access.find(tournament_id)
    if code:
        joining.check_invitation(request, tournament, code)
    return Picture(
        "invitation",
        reverse("tournaments:join", args=[tournament.id, code]) if code else tournament.get_absolute_url(),
        title=tournament.name,
        subtitle=" · ".join(filter(None, [wording.start_of(tournament), tournament.place])),
        prompt=_("Scan to enter") if tournament.takes_entries else _("Scan to open it"),
        note=f"{table_title(tournament.rules)} · {tournament.get_format_display()}",
    )


def podium_picture(request: HttpRequest, query: QueryDict, tournament_id: str) -> Picture:
    """The top three players, or with `?of=teams`, teams. Until they are final and public, it is only the invitation."""
    tournament = access.find(tournament_id)
    if not (tournament.status == Tournament.Status.FINISHED and access.may_see_results(tournament, None)):
        return invitation_picture(request, query, tournament_id)
    lines, all_teams = standings.standings_of(tournament).lines, teams.team_lines(tournament)
    top: list[tuple[str, str | None, Score, int]]
    if query.get("of") == "teams" and all_teams:
        top = [(team.name, None, team.score, team.rank) for team in all_teams[:3] if team.played]
        field = ngettext("%(count)s team", "%(count)s teams", len(all_teams)) % {"count": len(all_teams)}
    else:
        played = [line for line in lines[:3] if line.standing.played]
        top = [(line.name, line.entry.user.avatar, line.standing.score, line.standing.rank) for line in played]
        field = ngettext("%(count)s player", "%(count)s players", len(lines)) % {"count": len(lines)}
    signed = not tournament.format_rules.shares_deals
    return Picture(
        "podium",
        reverse("tournaments:results", args=[tournament.id]),
        title=tournament.name,
        subtitle=f"{wording.start_of(tournament)} · {field}",
        prompt=_("Scan for all the results"),
        people=[
            PicturePerson(name, avatar, standings.format_score(score, signed=signed), rank)
            for name, avatar, score, rank in top
        ],
        note=table_title(tournament.rules),
    )
