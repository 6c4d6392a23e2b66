"""All that the site holds about a person, as one JSON file."""

from collections.abc import Iterator, Mapping
from typing import Any

import msgspec
from django.db.models import F, Q
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header

from accounts.api.serializers import UserSerializer
from accounts.clubs.models import Announcement, RosterEntry
from accounts.common import json
from accounts.common.limits import count_attempt
from accounts.models import User
from accounts.services import tokens
from accounts.signals import account_exporting
from tables.models import Hand, LedgerEntry, Seat
from tournaments.models import Entry
from tournaments.selectors.standings import standings_of

_Row = dict[str, Any]


def download(request: HttpRequest, user: User) -> HttpResponse:
    count_attempt(request, "export", str(user.pk))
    name = f"dizhu-{user.pk}-{timezone.localdate()}.json"
    headers = {"Content-Disposition": content_disposition_header(True, name), "Cache-Control": "no-store"}
    return HttpResponse(json.encode(_sections(user)), content_type="application/json", headers=headers)


def _sections(user: User) -> _Row:
    sections: _Row = {
        "exported_at": timezone.now(),
        "profile": {**UserSerializer(user).data, "joined_at": user.date_joined, "last_login_at": user.last_login},
        "devices": [tokens.summary(token)._asdict() for token in tokens.held_by(user)],
        "browsers": list(user.browsers.order_by("pk").values("user_agent", "last_used_at")),
        "clubs": list(user.memberships.order_by("pk").values("club", "role", "joined_at", name=F("club__name"))),
        "club_applications": list(user.club_applications.order_by("pk").values("club", "note", "created_at")),
        "club_announcements": list(Announcement.objects.filter(author=user).values("club", "text", "created_at")),
        "club_rosters": list(RosterEntry.objects.filter(user=user).values("club", "name", "identifiers")),
        "tournaments": [
            _result(entry) for entry in user.tournament_entries.select_related("tournament").order_by("pk")
        ],
        "hands": list(_hands(user)),
        "ledger": list(_ledger(user)),
    }
    answers: list[tuple[Any, Any]] = account_exporting.send(User, user=user)
    for _receiver, more in answers:
        sections.update(more or {})
    return sections


def _result(entry: Entry) -> _Row:
    tournament = entry.tournament
    lines = standings_of(tournament).lines if entry.ranked else []
    standing = next((line.standing for line in lines if line.entry.pk == entry.pk), None)
    return {
        "id": tournament.id,
        "name": tournament.name,
        "club": tournament.club_id,
        "starts_at": tournament.starts_at,
        "status": tournament.status,
        "entry": entry.status,
        "rank": standing.rank if standing else None,
        "score": round(standing.score) if standing else None,
    }


def _hands(user: User) -> Iterator[msgspec.Raw]:
    """Encoded one by one: as objects, years of hands would take many times the memory."""
    scored = LedgerEntry.objects.filter(user=user)
    scored_ids = set(scored.values_list("hand", flat=True))
    # A substitute takes the seat's row, so only the ledger knows of some tables.
    at_own_tables = Q(table__in=Seat.objects.filter(user=user).values("table")) | Q(
        table__in=scored.values("hand__table")
    )
    released = Hand.objects.filter(at_own_tables, released=True).order_by("pk").prefetch_related("moves")
    for hand in released.iterator(chunk_size=100):
        if hand.pk in scored_ids or any(player["user"] == str(user.pk) for player in hand.players):
            yield msgspec.Raw(json.encode({**hand.record(), "table": hand.table_id, "deal_number": hand.deal_number}))


def _ledger(user: User) -> Iterator[Mapping[str, Any]]:
    entries = LedgerEntry.objects.filter(user=user).order_by("pk")
    where = {"table": F("hand__table"), "deal_number": F("hand__deal_number")}
    return entries.values("seat", "kind", "amount", "made_at", **where).iterator()
