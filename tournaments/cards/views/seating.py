"""A round's seating on the projector, and on paper with its score sheets."""

from functools import partial
from itertools import groupby
from typing import Any, Final

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from accounts.clubs.selectors import is_localhost
from accounts.common.pacing import batched, paced
from accounts.common.polls import LivePart, is_poll
from accounts.common.views import qr_image
from tournaments.cards import selectors, wording
from tournaments.cards.selectors import Player
from tournaments.cards.views.desk import OrganiserPage
from tournaments.models import Tournament
from tournaments.services import rounds
from tournaments.teams.selectors import team_lines, team_names
from tournaments.views.base import LivePage
from tournaments.wording import round_name

_SEATS_PER_SCREEN: Final = 72
_NAMES_PER_SCREEN: Final = 65
_SHEETS_PER_PAGE: Final = 100
_MOST_ROWS: Final = 30  # a sheet with more would not fit on a page, so each row then takes several hands


class SeatingPage(LivePage):
    """The latest round, by table and by name, with its timer. It is laid out for a projector."""

    template = "cards/seating.html"

    def page_context(self) -> dict[str, Any]:
        selectors.require_real_cards(self.tournament)
        by = self.request.GET.get("by")
        return {"now": timezone.now(), "by": by if by in ("table", "name") else ""}

    def live_part(self) -> LivePart:
        if is_poll(self.request):
            for_staff = self.request.user.pk in self.audience(self.tournament.id).organisers
        else:
            for_staff = self.rights.may_organise
        return self.shared(f"seating {for_staff}", partial(_board, for_staff=for_staff))


class PrintPage(OrganiserPage):
    """The seating and the score sheets. Only organisers may see it, because each QR code opens its table's sheet."""

    def get(self, request: HttpRequest, tournament_id: str) -> HttpResponse:
        tournament = self.tournament
        if not (shown := selectors.round_of(tournament, request.GET.get("round"))):
            return self.to_the_desk()
        only = request.GET.get("table", "")
        tables = shown.tables.filter(code=only) if only.isalnum() else shown.tables.all()
        page = Paginator(tables, _SHEETS_PER_PAGE).get_page(request.GET.get("page"))
        sheets = selectors.sheets_of(tournament, page)
        has_seating = page.number == 1 and not only
        hands = list(batched(range(1, tournament.hands_per_round + 1), -(-tournament.hands_per_round // _MOST_ROWS)))
        return self.show(
            "cards/print.html",
            round=shown,
            round_name=round_name(tournament, shown.number),
            page=page,
            seating=_by_table_and_name(selectors.seating_of(tournament, shown, for_staff=True))
            if has_seating
            else None,
            sheets=[(sheet, qr_image(request.build_absolute_uri(sheet.path))) for sheet in paced(sheets)],
            columns=wording.headings(sheets[0].questions) if sheets and len(hands[0]) == 1 else [],
            hands=hands,
            teams=team_names(team_lines(tournament)),
            is_local=is_localhost(request),
        )


def _by_table_and_name(players: list[Player]) -> dict[str, list[Any]]:
    seated = [player for player in players if player.table]
    return {
        "tables": [(number, list(mates)) for number, mates in groupby(seated, lambda player: player.table)],
        "byes": [player for player in players if not player.table],
        "names": sorted(paced(players), key=lambda player: selectors.in_pinyin(player.name)),
    }


def _board(tournament: Tournament, *, for_staff: bool) -> LivePart:
    context: dict[str, Any] = {"tournament": tournament}
    if (shown := selectors.round_of(tournament)) and not tournament.is_over:
        seating = _by_table_and_name(selectors.seating_of(tournament, shown, for_staff=for_staff))
        context |= {
            "round": shown,
            "missing": set(rounds.unscored(tournament).values_list("number", flat=True)),
            "byes": seating["byes"],
            "table_screens": list(batched(seating["tables"], _SEATS_PER_SCREEN // tournament.table_size // 6 * 6)),
            "some_tables": _SEATS_PER_SCREEN // 2 // tournament.table_size // 4 * 4,
            "name_columns": 3 if len(seating["names"]) <= _NAMES_PER_SCREEN // 3 else 5,
            "name_screens": list(batched(seating["names"], _NAMES_PER_SCREEN)),
        }
    return LivePart.rendered("cards/parts/board.html", context)
