"""A commitment to the first deal of a table that does not exist yet, for a game that starts with one tap.

Nothing is stored for the many tickets that are never used. A ticket yields the table's id as well as its seed,
so it opens one table at most, and a revealed seed cannot be played again.
"""

import secrets
from base64 import b64encode
from dataclasses import dataclass
from typing import Self

from django.utils.crypto import salted_hmac

from engine.proof import commitment_to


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
