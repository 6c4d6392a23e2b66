"""The proof of a fair deal: it came from a seed that was fixed in advance, mixed with the players' randomness."""

import hashlib
import hmac
from collections.abc import Sequence
from typing import Annotated, Final, Literal

from msgspec import Meta, Struct
from msgspec.structs import asdict

from engine.deal import Deal
from engine.errors import Malformed
from engine.game import AnyGame, Rules

# The lengths are there because `$` also matches before a final line break.
Hex = Annotated[str, Meta(pattern=r"^[0-9a-f]{64}$", min_length=64, max_length=64)]
_VERSION: Final = 1


class Proof(Struct, frozen=True):
    version: Annotated[Literal[1], Meta(description="Of the method.")]
    commitment: Annotated[Hex, Meta(description="The SHA-256 of `seed` as text, shown before the deal.")]
    seed: Annotated[Hex, Meta(description="The server's secret.")]
    randomness: Annotated[tuple[Hex | None, ...], Meta(description="By seat, what it added, if anything.")]


def commitment_to(seed: str) -> str:
    """The SHA-256 of the seed as text, so that any tool that hashes text can check it."""
    return hashlib.sha256(seed.encode()).hexdigest()


def shuffle_key(seed: str, randomness: Sequence[str | None]) -> bytes:
    """Mix the players' randomness into the seed. Even the server cannot know the key until the last seat has added."""
    key = bytes.fromhex(seed)
    for seat, added in enumerate(randomness):
        if added is not None:
            key = hmac.digest(key, f"seat:{seat}:{added}".encode(), "sha256")
    return key


def prove(seed: str, randomness: Sequence[str | None]) -> Proof:
    return Proof(_VERSION, commitment_to(seed), seed, tuple(randomness))


def check_proof(proof: Proof, game: AnyGame, rules: Rules, deal: Deal) -> None:
    """Raise `Malformed` unless the deal follows from `proof`. Who bids first is not proved: the table chooses that."""
    if len(proof.randomness) != game.seats(rules):
        raise Malformed("bad_proof", field="randomness")
    if commitment_to(proof.seed) != proof.commitment:
        raise Malformed("broken_commitment")
    key = shuffle_key(proof.seed, proof.randomness)
    drawn, given = _piles_sorted(game.deal(rules, key, deal.first)), _piles_sorted(deal)
    # A field that these rules do not use is None, and the record may have any value there.
    if any(value is not None and value != given[name] for name, value in drawn.items()):
        raise Malformed("deal_not_proved")


def _piles_sorted(deal: Deal) -> dict[str, object]:
    return {**asdict(deal), "hands": [sorted(hand) for hand in deal.hands], "kitty": sorted(deal.kitty)}
