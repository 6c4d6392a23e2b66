"""Keeps an uploaded roster between its preview and its import, since a browser will not send a file twice."""

import secrets
from contextlib import suppress
from typing import NamedTuple

from django.core.cache import cache

from accounts.clubs import rosters
from accounts.clubs.models import Club
from accounts.models import User

_LIFETIME_SECONDS = 3600


class Draft(NamedTuple):
    id: str
    club_id: str
    source: bytes | str

    def read(self, encoding: str, picked: rosters.Columns) -> rosters.Roster:
        if isinstance(self.source, str):
            return rosters.read_text(self.source, picked)
        return rosters.read_file(self.source, encoding, picked)


def keep(club: Club, user: User, source: bytes | str) -> Draft:
    """Refuses what cannot be read. A person has one draft at a time, which bounds the memory that they can take."""
    draft = Draft(secrets.token_hex(8), club.pk, source)
    with suppress(rosters.Undecided):
        draft.read("", rosters.Columns())
    cache.set(_cache_key(user), draft, _LIFETIME_SECONDS)
    return draft


def find(club: Club, user: User, draft_id: str) -> Draft | None:
    draft: Draft | None = cache.get(_cache_key(user))
    return draft if draft and (draft.id, draft.club_id) == (draft_id, club.pk) else None


def _cache_key(user: User) -> str:
    return f"roster-draft:{user.pk}"
