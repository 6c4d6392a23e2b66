"""The self-refreshing part of a tournament's page: what all readers share, and the small part that is personal."""

from typing import Any, Final

from django.template.loader import render_to_string

from accounts.clubs.selectors import tell_apart
from accounts.common.polls import LivePart, digest_of
from accounts.models import User
from tournaments.models import Entry, Tournament
from tournaments.selectors import lists
from tournaments.selectors.lists import WITH_A_PLACE
from tournaments.selectors.standings import standings_of

_LEADERS: Final = 10


class Progress:
    """The constructor makes all the queries and does most of the rendering. Requests then share the object."""

    def __init__(self, tournament: Tournament, round_asked: int | None) -> None:
        entrants = list(tournament.entries.select_related("user").order_by("registered_at", "pk"))
        names = tell_apart([entry.user for entry in entrants], tournament.club, for_staff=False)
        placed = [entry for entry in entrants if entry.status in WITH_A_PLACE]
        waiting = [entry.user_id for entry in entrants if entry.status == Entry.Status.WAITING]
        standings, shown = standings_of(tournament), round_asked or tournament.round_number
        leaders, byes = standings.lines[:_LEADERS], [user.pk for user in lists.byes(tournament, shown)]
        following = Tournament.objects.filter(previous=tournament).first()

        self._tournament = tournament
        self._entries = {entry.user_id: entry for entry in entrants}
        self._lines = {line.entry.user_id: line for line in standings.lines}
        self._leaders = {line.entry.user_id for line in leaders}
        self._places_in_line = {user_id: place for place, user_id in enumerate(waiting, 1)}
        self._byes_now = set(byes) if shown == tournament.round_number else set()
        self._context: dict[str, Any] = {
            "tournament": tournament,
            "final": standings.final,
            "leaders": leaders,
            "is_full": tournament.max_players is not None and len(placed) >= tournament.max_players,
            "following": following,
        }
        context = self._context | {
            "cancellation": lists.cancellation_of(tournament),
            "lines": leaders,
            "placed": [(entry, names[entry.user_id]) for entry in placed],
            "present": sum(entry.status == Entry.Status.CHECKED_IN for entry in placed),
            "waiting": [names[user_id] for user_id in waiting],
            "rounds": range(1, tournament.round_number + 1),
            "shown_round": shown,
            "lineups": lists.lineups(tournament, shown, names),
            "byes": [names[user_id] for user_id in byes if user_id in names],
            "notices": lists.notices_of(tournament).reverse(),
        }
        parts = ("state", "ranking", "ranking_notes", "field")
        self._shared = {part: render_to_string(f"tournaments/parts/{part}.html", context) for part in parts}
        self._digest = digest_of(*self._shared.values(), self._context["is_full"], following and following.starts_at)

    def for_reader(self, reader: User | None) -> LivePart:
        user_id = reader.pk if reader else 0
        own, line = self._entries.get(user_id), self._lines.get(user_id)
        personal = {
            "is_anonymous": reader is None,
            "offer": self._offer(own),
            "place_in_line": self._places_in_line.get(user_id),
            "has_bye": user_id in self._byes_now,
            "is_leader": user_id in self._leaders,
        }
        digest = digest_of(
            self._digest, personal, own and (own.status, own.withdrawn_by_organiser), line and line.standing
        )
        context = self._context | personal | {"shared": self._shared, "own": own, "own_lines": [line] if line else []}
        return LivePart(digest, lambda: render_to_string("tournaments/parts/progress.html", context))

    def _offer(self, own: Entry | None) -> str | None:
        """Returns which button to offer the reader: to register, check in, enter late or return."""
        tournament = self._tournament
        has_played = own is not None and own.ranked
        may_enter = not tournament.is_over if has_played else tournament.takes_entries
        if not may_enter or (own and (own.checked_in_at or own.cut_after or own.withdrawn_by_organiser)):
            return None
        if tournament.status == Tournament.Status.RUNNING:
            return "return" if has_played else "late"
        if tournament.is_check_in_open:
            return "check_in"
        return "register" if own is None or own.status == Entry.Status.WITHDRAWN else None
