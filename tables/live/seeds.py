"""What a table's next deal is made from: the server's seed, and the randomness that players add."""

import secrets
from base64 import b64encode
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Final, Self

from django.utils.crypto import salted_hmac

from accounts.models import User
from engine.proof import commitment_to
from tables.live.change import Edit, change
from tables.live.table import LiveTable
from tables.models import Table
from tables.models.table import new_seed

_MAX_RANDOMNESS_KEPT: Final = 16  # more than the seats: players of the previous table may still join its rematch


def next_seed(live: LiveTable) -> str | None:
    """The seed of the next deal, or None if no deal can follow.

    A deal may follow even the last hand: a redeal, or the first deal of a rematch.
    """
    if live.table.status == Table.Status.FINISHED:
        return None
    if fixed := fixed_seeds(live):
        dealt = live.hand.number if live.hand else 0  # a fixed deal is never redealt
        return fixed[dealt] if dealt < len(fixed) else None
    return live.table.next_seed


def fixed_seeds(live: LiveTable) -> tuple[str, ...]:
    """The seeds of a duplicate tournament. All its tables must get the same cards, so players add no randomness."""
    plan = live.event_plan
    return plan.seeds if plan else ()


def next_randomness(live: LiveTable) -> list[str | None]:
    """What the players have added to the next seed, by seat."""
    return [live.table.next_randomness.get(str(seat.user_id)) for seat in live.seats]


def renew(table: Table) -> None:
    """Draws a new seed. Each is used once and is independent, so revealing one tells nothing about the others."""
    table.next_seed, table.next_randomness = new_seed(), {}


def pass_to_rematch(finished: Table, rematch: Table) -> None:
    """Gives the unused seed to the rematch, which may start at once. Its players have already added randomness."""
    rematch.next_seed, rematch.next_randomness = finished.next_seed, finished.next_randomness
    rematch.save(update_fields=["next_seed", "next_randomness"])
    renew(finished)


def commitments(live: LiveTable, user_id: int) -> dict[str, Any]:
    """The hashes of the current and the next seed, for a snapshot. Only the reader's own randomness is included."""
    hand, seed = live.hand, next_seed(live)
    upcoming = seed and {
        "deal_number": hand.deal_number + 1 if hand else 1,
        "commitment": commitment_to(seed),
        "takes_randomness": seed == live.table.next_seed,
        "randomness": live.table.next_randomness.get(str(user_id)),
    }
    return {"commitment": commitment_to(hand.seed) if hand and hand.has_proof else None, "next": upcoming}


@dataclass(frozen=True)
class Opening:
    """A commitment to the first deal of a table that does not exist yet, for a game that starts with one tap.

    Nothing is stored, since most tickets are never used. Both the table's id and its seed are derived from the ticket.
    So a ticket opens at most one table, and a revealed seed cannot be played again.
    """

    ticket: str

    @classmethod
    def draw(cls) -> Self:
        return cls(secrets.token_hex(32))

    @property
    def table_id(self) -> str:
        return b64encode(self._secret("table"), altchars=b"Aa")[:16].decode()

    @property
    def seed(self) -> str:
        return self._secret("seed").hex()

    @property
    def commitment(self) -> str:
        return commitment_to(self.seed)

    def _secret(self, purpose: str) -> bytes:
        return salted_hmac(f"dizhu.opening.{purpose}", self.ticket, algorithm="sha256").digest()


class Receipt(StrEnum):
    """The answer to `add_randomness`. A deal never waits for it, so being too late is a normal answer, not an error."""

    ACCEPTED = "accepted"
    STALE_COMMITMENT = "stale_commitment"
    ALREADY_ADDED = "already_added"
    FIXED_DEALS = "fixed_deals"


def add_randomness(table_id: str, user: User, *, commitment: str, randomness: str) -> Receipt:
    live = change(table_id, randomness_of(user, commitment=commitment, randomness=randomness))
    return receipt(live, user, commitment, randomness)


def randomness_of(user: User, *, commitment: str, randomness: str) -> Edit:
    """Adds a player's randomness to the next deal. Their first value is final, so a second device cannot replace it."""

    def edit(live: LiveTable) -> None:
        live.own_seat(user)
        if receipt(live, user, commitment, randomness) is Receipt.ACCEPTED:
            live.table.next_randomness = {**_randomness_to_keep(live), str(user.pk): randomness}
            live.randomness_from = user.pk

    return edit


def receipt(live: LiveTable, user: User, commitment: str, randomness: str) -> Receipt:
    if fixed_seeds(live):
        return Receipt.FIXED_DEALS
    seed = next_seed(live)
    if seed is None or commitment != commitment_to(seed):
        return Receipt.STALE_COMMITMENT
    if live.table.next_randomness.get(str(user.pk), randomness) != randomness:
        return Receipt.ALREADY_ADDED
    return Receipt.ACCEPTED


def _randomness_to_keep(live: LiveTable) -> dict[str, str]:
    added: dict[str, str] = live.table.next_randomness
    if len(added) < _MAX_RANDOMNESS_KEPT:
        return added
    return {user_id: value for user_id, value in added.items() if live.seat_of(int(user_id))}
