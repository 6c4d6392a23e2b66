"""A player's part in the next shuffle."""

from enum import StrEnum
from typing import Final

from accounts.models import User
from engine.proof import commitment_to
from tables.fairness import seeds
from tables.services.changes import change
from tables.services.live import LiveTable

_MOST_KEPT: Final = 16  # more than any table seats: those who played the table before may yet come to its rematch


class Receipt(StrEnum):
    """No deal waits for anyone, so being too late is an ordinary answer and not an error."""

    ACCEPTED = "accepted"
    STALE_COMMITMENT = "stale_commitment"
    ALREADY_ADDED = "already_added"
    FIXED_DEALS = "fixed_deals"


def add(table_id: str, user: User, *, commitment: str, randomness: str) -> Receipt:
    """A player's first value stands, so that a second device cannot undo what the first was promised."""

    def edit(live: LiveTable) -> None:
        live.own_seat(user)
        if _receipt(live, user, commitment, randomness) is Receipt.ACCEPTED:
            live.table.next_randomness = {**_worth_keeping(live), str(user.pk): randomness}

    return _receipt(change(table_id, edit), user, commitment, randomness)


def _receipt(live: LiveTable, user: User, commitment: str, randomness: str) -> Receipt:
    if seeds.fixed_seeds(live):
        return Receipt.FIXED_DEALS
    seed = seeds.next_seed(live)
    if seed is None or commitment != commitment_to(seed):
        return Receipt.STALE_COMMITMENT
    if live.table.next_randomness.get(str(user.pk), randomness) != randomness:
        return Receipt.ALREADY_ADDED
    return Receipt.ACCEPTED


def _worth_keeping(live: LiveTable) -> dict[str, str]:
    added: dict[str, str] = live.table.next_randomness
    if len(added) < _MOST_KEPT:
        return added
    return {user_id: value for user_id, value in added.items() if live.seat_of(int(user_id))}
