"""Size and rate limits for one client. docs/security.md lists them, and says what happens when each is exceeded."""

import time
from typing import Final

_KIB: Final = 1024

BODY_BYTES: Final = 2560 * _KIB  # enough for the largest roster and the rest of its form
REQUEST_SECONDS: Final = 120  # the timeout for receiving a whole request
JSON_DEPTH: Final = 32

# Messages from a client on one socket.
MESSAGE_BYTES: Final = 64 * _KIB
MESSAGE_BURST: Final = 500
MESSAGES_PER_SECOND: Final = 250
REFUSALS_PER_SECOND: Final = 50  # refused messages, after a first burst of `MESSAGE_BURST`
UNANSWERED_BYTES: Final = 4096 * _KIB  # messages that are received but not yet handled

# WebSocket frames, which include pings and fragments. A long frame counts once more for each `FRAME_UNIT_BYTES`.
FRAME_BURST: Final = 1200
FRAMES_PER_SECOND: Final = 400
FRAME_UNIT_BYTES: Final = 4 * _KIB

BACKLOG_BYTES: Final = 256 * _KIB  # buffered for one connection: output that is not yet read, or pipelined requests
CLOSING_SECONDS: Final = 6  # time for a slow phone to receive the close reason; the timer may fire a second early

SOCKETS_PER_ACCOUNT: Final = 200  # in one web process, including long polls
TABLES_PER_ACCOUNT: Final = 200  # unfinished tables


class TokenBucket:
    """Allows `burst` actions at once, and `per_second` on average. It starts full."""

    __slots__ = ("_burst", "_counted_at", "_left", "_per_second")

    def __init__(self, burst: int, per_second: int) -> None:
        self._burst, self._per_second = burst, per_second
        self._left, self._counted_at = float(burst), time.monotonic()

    def take(self, amount: int = 1) -> bool:
        """Returns False, and takes nothing, if too few tokens are left."""
        now = time.monotonic()
        self._left = min(self._burst, self._left + (now - self._counted_at) * self._per_second)
        self._counted_at = now
        if self._left < amount:
            return False
        self._left -= amount
        return True
