"""How much one client may ask of the site. docs/security.md states these, and says what happens past each."""

import time
from typing import Final

_KIB: Final = 1024

BODY_BYTES: Final = 2560 * _KIB  # the largest roster, and the form around it
REQUEST_SECONDS: Final = 120  # for all of a request to arrive
JSON_DEPTH: Final = 32

MESSAGE_BYTES: Final = 64 * _KIB
MESSAGE_BURST: Final = 500
MESSAGES_PER_SECOND: Final = 250
REFUSALS_PER_SECOND: Final = 50  # after a `MESSAGE_BURST` of them
UNANSWERED_BYTES: Final = 4096 * _KIB

# Pings and fragments are frames too. A long frame counts once more for each `FRAME_UNIT_BYTES`.
FRAME_BURST: Final = 1200
FRAMES_PER_SECOND: Final = 400
FRAME_UNIT_BYTES: Final = 4 * _KIB

BACKLOG_BYTES: Final = 256 * _KIB  # on one connection: what the client has not read, or requests sent ahead
CLOSING_SECONDS: Final = 6  # for a slow phone to hear why its socket is closed; the timer may fire a second early

SOCKETS_PER_ACCOUNT: Final = 200  # with its long-polls, in one web process
TABLES_PER_ACCOUNT: Final = 200  # unfinished ones


class TokenBucket:
    """A token bucket, which starts full."""

    __slots__ = ("_burst", "_counted_at", "_left", "_per_second")

    def __init__(self, burst: int, per_second: int) -> None:
        self._burst, self._per_second = burst, per_second
        self._left, self._counted_at = float(burst), time.monotonic()

    def take(self, amount: int = 1) -> bool:
        now = time.monotonic()
        self._left = min(self._burst, self._left + (now - self._counted_at) * self._per_second)
        self._counted_at = now
        if self._left < amount:
            return False
        self._left -= amount
        return True
