"""What a table's next deal will be made from."""

from typing import Any

from engine.proof import commitment_to
from tables.models import Table
from tables.models.table import new_seed
from tables.services.live import LiveTable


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
