"""What a table's next deal is made from: the server's seed, and the randomness that players add."""

import secrets
from base64 import b64encode
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Final, Self

from django.utils.crypto import salted_hmac

from accounts.models import User
from engine.proof import commitment_to
from tables.live.change import change
from tables.live.table import LiveTable
from tables.models import Table
from tables.models.table import new_seed

_MOST_KEPT: Final = 16  # more than any table seats: those who played the table before may yet come to its rematch


# WAS: What a table's next deal will be made from.


def next_seed(live: LiveTable) -> str | None:
    """None where no deal can follow. One may follow even the last hand: a redeal, or the first of a rematch."""
    if live.table.status == Table.Status.FINISHED:
        return None
    if fixed := fixed_seeds(live):
        dealt = live.hand.number if live.hand else 0  # a fixed deal is never redealt
        return fixed[dealt] if dealt < len(fixed) else None
    return live.table.next_seed


def fixed_seeds(live: LiveTable) -> tuple[str, ...]:
    """Those of a duplicate event. All its tables must get the same cards, so they take no randomness."""
    script = live.script
    return script.seeds if script else ()


def next_randomness(live: LiveTable) -> list[str | None]:
    """By seat."""
    return [live.table.next_randomness.get(str(seat.user_id)) for seat in live.seats]


def renew(table: Table) -> None:
    """A seed is used once, and is drawn apart from all others, so that revealing it tells nothing of them."""
    table.next_seed, table.next_randomness = new_seed(), {}


def hand_on(finished: Table, rematch: Table) -> None:
    """A rematch may start at once, so it takes the unused seed, whose hash its players have seen and answered."""
    rematch.next_seed, rematch.next_randomness = finished.next_seed, finished.next_randomness
    rematch.save(update_fields=["next_seed", "next_randomness"])
    renew(finished)


def published(live: LiveTable, user_id: int) -> dict[str, Any]:
    """Hashes alone, and of the randomness only the reader's own."""
    hand, seed = live.hand, next_seed(live)
    upcoming = seed and {
        "deal_number": hand.deal_number + 1 if hand else 1,
        "commitment": commitment_to(seed),
        "takes_randomness": seed == live.table.next_seed,
        "randomness": live.table.next_randomness.get(str(user_id)),
    }
    return {"commitment": commitment_to(hand.seed) if hand and hand.has_proof else None, "next": upcoming}


# WAS: A commitment to the first deal of a table that does not exist yet, for a game that starts with one tap.
# WAS: Nothing is stored for the many tickets that are never used. A ticket yields the table's id as well as its seed,
# WAS: so it opens one table at most, and a revealed seed cannot be played again.


@dataclass(frozen=True)
class Opening:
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


# WAS: A player's part in the next shuffle.


class Receipt(StrEnum):
    """No deal waits for anyone, so being too late is an ordinary answer and not an error."""

    ACCEPTED = "accepted"
    STALE_COMMITMENT = "stale_commitment"
    ALREADY_ADDED = "already_added"
    FIXED_DEALS = "fixed_deals"


def add_randomness(table_id: str, user: User, *, commitment: str, randomness: str) -> Receipt:
    """A player's first value stands, so that a second device cannot undo what the first was promised."""

    def edit(live: LiveTable) -> None:
        live.own_seat(user)
        if _receipt(live, user, commitment, randomness) is Receipt.ACCEPTED:
            live.table.next_randomness = {**_worth_keeping(live), str(user.pk): randomness}

    return _receipt(change(table_id, edit), user, commitment, randomness)


def _receipt(live: LiveTable, user: User, commitment: str, randomness: str) -> Receipt:
    if fixed_seeds(live):
        return Receipt.FIXED_DEALS
    seed = next_seed(live)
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
