"""The standings for a projector, and the hands behind each score."""

import math
from typing import Final

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from accounts.site.errors import Missing
from accounts.site.polls import LivePart
from tournaments.models import Notice, Tournament
from tournaments.pages.base import LivePage, TournamentPage
from tournaments.services import log
from tournaments.services.standings import standings_of

_SCREENFUL: Final = 60
_LONGEST_COLUMN: Final = 15


class StandingsPage(LivePage):
    template = "tournaments/standings.html"

    def live_part(self) -> LivePart:
        return self.shared("board", _board)


def _board(tournament: Tournament) -> LivePart:
    standings, latest = standings_of(tournament), tournament.round_number
    rows = [(line, sum(hand.score for hand in line.standing.hands if hand.round == latest)) for line in standings.lines]
    context = {
        "tournament": tournament,
        "final": standings.final,
        "screens": [rows[first : first + _SCREENFUL] for first in range(0, len(rows), _SCREENFUL)],
        "columns": math.ceil(min(len(rows), _SCREENFUL) / _LONGEST_COLUMN),
    }
    return LivePart.rendered("tournaments/parts/board.html", context)


class PlayerPage(TournamentPage):
    def get(self, request: HttpRequest, tournament_id: str, user_id: int) -> HttpResponse:
        line = next((line for line in standings_of(self.tournament).lines if line.entry.user_id == user_id), None)
        if line is None:
            raise Missing("not_ranked", _("That player is not in the standings."))
        corrections = log.notices_of(self.tournament).filter(kind=Notice.Kind.SCORE_CORRECTED, player=user_id)
        return self.show("tournaments/player.html", entry=line.entry, standing=line.standing, notices=corrections)
