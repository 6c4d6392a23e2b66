"""The self-refreshing part of a tournament's page: what all readers share, and the small part that is personal."""

import threading
from collections.abc import Mapping
from typing import Any, Final, NamedTuple

from cachetools import cachedmethod
from django.core.paginator import Paginator
from django.db.models import Count
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from accounts.common.pacing import paced
from accounts.common.polls import LivePart, digest_of
from accounts.models import User
from tournaments.models import Entry, Tournament
from tournaments.selectors import lists
from tournaments.selectors.lists import WITH_A_PLACE
from tournaments.selectors.standings import columns_of, standings_of
from tournaments.services import entries
from tournaments.teams import selectors as teams

_LEADERS: Final = 10
_TABLES_PER_PAGE: Final = 50
_NAMES_PER_PAGE: Final = 200
_NOTICES_PER_PAGE: Final = 200  # before the repeats are folded


class _Place(NamedTuple):
    """All that the reader's entry and its buttons are rendered from. Most readers have the same."""

    is_anonymous: bool
    status: str | None
    withdrawn_by_organiser: bool
    offer: str | None
    place_in_line: int | None
    has_bye: bool


class Progress:
    """Requests share this object, so that a reader costs no query. The long lists are rendered a page at a time."""

    def __init__(self, tournament: Tournament) -> None:
        entrants = list(paced(tournament.entries.order_by("registered_at", "pk").iterator()))
        placed = [entry for entry in entrants if entry.status in WITH_A_PLACE]
        waiting = [entry for entry in entrants if entry.status == Entry.Status.WAITING]
        standings = standings_of(tournament)
        leaders = standings.lines[:_LEADERS]
        following = Tournament.objects.filter(previous=tournament).first()
        table_counts = tournament.rounds.values_list("number").annotate(Count("tables"))

        self._tournament, self._placed = tournament, placed
        self._entries = {entry.user_id: entry for entry in entrants}
        self._lines = {line.entry.user_id: line for line in standings.lines}
        self._leaders = {line.entry.user_id for line in leaders}
        team_lines = teams.lines_beside(standings, tournament.id)
        self._teams = {member.user_id: line for line in team_lines for member in line.members}
        self._places_in_line = {entry.user_id: place for place, entry in enumerate(waiting, 1)}
        self._byes_now = {user.pk for user in lists.byes(tournament, tournament.round_number)}
        self._fields: dict[int, Paginator[Any]] = {
            0: Paginator(placed, _NAMES_PER_PAGE),  # by round: the players before the start, and then the tables
            **{number: Paginator(range(1, count + 1), _TABLES_PER_PAGE) for number, count in table_counts},
        }
        self._waiting = Paginator(waiting, _NAMES_PER_PAGE)
        self._log = Paginator(lists.notices_of(tournament).reverse(), _NOTICES_PER_PAGE)
        self._rendered_lists: dict[object, tuple[str, str]] = {}
        self._rendered_places: dict[object, str] = {}
        self._rendering = threading.Condition()
        self._context: dict[str, Any] = {
            "tournament": tournament,
            "final": standings.final,
            "leaders": leaders,
            "columns": columns_of(tournament),
            "is_full": tournament.max_players is not None and len(placed) >= tournament.max_players,
            "following": following,
        }
        self._context["ranking_head"] = render_to_string("tournaments/parts/ranking_head.html", self._context)
        context = self._context | {"cancellation": lists.cancellation_of(tournament), "lines": leaders}
        parts = ("state", "description", "ranking", "ranking_notes")
        self._shared = {part: render_to_string(f"tournaments/parts/{part}.html", context) for part in parts}
        context |= {"teams": team_lines, "team_explanation": teams.explanation(tournament)}
        self._shared["teams"] = render_to_string("teams/section.html", context)
        self._digest = digest_of(*self._shared.values(), self._context["is_full"], following and following.starts_at)

    def for_reader(self, reader: User | None, asked: Mapping[str, Any], version: int) -> LivePart:
        """`asked` is the query of the address. `version` is the tournament's now, which may be later than this copy."""
        user_id = reader.pk if reader else 0
        own, line, team = self._entries.get(user_id), self._lines.get(user_id), self._teams.get(user_id)
        if reader and version > self._tournament.version:  # someone who has just checked in must see that
            own = entries.entry_of(self._tournament, reader)
        is_waiting = own is not None and own.status == Entry.Status.WAITING
        place = _Place(
            is_anonymous=reader is None,
            status=own.status if own else None,
            withdrawn_by_organiser=own is not None and own.withdrawn_by_organiser,
            offer=self._offer(own),
            place_in_line=self._places_in_line.get(user_id, len(self._places_in_line) + 1) if is_waiting else None,
            has_bye=user_id in self._byes_now,
        )
        field, field_digest = self._lists_for(asked)

        def render() -> SafeString:
            context = self._context | {"shared": self._shared, "field": field, "place": self._place(place)}
            context |= {"own": own, "own_lines": [line] if line else [], "is_leader": user_id in self._leaders}
            return render_to_string("tournaments/parts/progress.html", context | {"own_team": team})

        return LivePart(
            digest_of(self._digest, field_digest, place, line and line.standing, team and (team.name, team.rank)),
            render,
        )

    @cachedmethod(lambda self: self._rendered_places)
    def _place(self, place: _Place) -> str:
        return render_to_string("tournaments/parts/entry.html", self._context | place._asdict())

    def _lists_for(self, asked: Mapping[str, Any]) -> tuple[str, str]:
        latest = self._tournament.round_number
        if not asked:
            return self._lists(latest, 1, 1, 1)
        shown = {str(number): number for number in range(1, latest + 1)}.get(asked.get("round", ""), latest)
        pages = ((self._fields[shown], "page"), (self._waiting, "waiting"), (self._log, "log"))
        return self._lists(shown, *(paginator.get_page(asked.get(name, 1)).number for paginator, name in pages))

    @cachedmethod(lambda self: self._rendered_lists, condition=lambda self: self._rendering)
    def _lists(self, shown: int, page_number: int, waiting_number: int, log_number: int) -> tuple[str, str]:
        """Returns these pages of the tables or players, the waiting list and the log, and their digest."""
        tournament = self._tournament
        page, waiting = self._fields[shown].page(page_number), self._waiting.page(waiting_number)
        placed, byes = [] if shown else list(page), lists.byes(tournament, shown)
        listed = User.objects.filter(pk__in=[entry.user_id for entry in (*placed, *waiting)]).only("display_name")
        names = lists.names_of(tournament, [*listed, *byes], for_staff=False)
        context = {
            "tournament": tournament,
            "page": page,
            "placed": [(entry, names[entry.user_id]) for entry in placed],
            "present": sum(entry.status == Entry.Status.CHECKED_IN for entry in self._placed),
            "waiting_page": waiting,
            "waiting": [(self._places_in_line[entry.user_id], names[entry.user_id]) for entry in waiting],
            "rounds": range(1, tournament.round_number + 1),
            "shown_round": shown,
            "lineups": lists.lineups(tournament, shown, list(page)) if shown else [],
            "byes": [names[user.pk] for user in byes],
            "notices": self._log.page(log_number),
        }
        html = render_to_string("tournaments/parts/field.html", context)
        return html, digest_of(html)

    def _offer(self, own: Entry | None) -> str | None:
        """Returns which button to offer the reader: to register, check in, enter late or return."""
        tournament = self._tournament
        has_played = own is not None and own.ranked
        may_enter = not tournament.is_over if has_played else tournament.takes_entries
        if not may_enter or (own and (own.checked_in_at or own.cut_after or own.withdrawn_by_organiser)):
            return None
        if tournament.status == Tournament.Status.RUNNING and not tournament.check_in_from:
            return "return" if has_played else "late"
        if tournament.is_check_in_open and not tournament.is_cards:
            return "check_in"
        return "register" if own is None or own.status == Entry.Status.WITHDRAWN else None
