"""How a view turns its request into a long-poll. `tables.sockets.polling` does the waiting."""

from dataclasses import dataclass
from typing import Final

from django.http import HttpRequest

# The keys of the ASGI scope that the view shares with the middleware.
WAITS_KEY: Final = "dizhu.waits"
REFUSAL_KEY: Final = "dizhu.refusal"


@dataclass(frozen=True)
class Wait:
    """Wait up to `seconds` for the table to have a version above `after`."""

    table_id: str
    user_id: int
    after: int
    seconds: float


def answer_later(request: HttpRequest, wait: Wait) -> None:
    """Asks the middleware to drop this answer, wait, and then run the view again.

    On that second run it does nothing, unless the middleware cut the wait short: then it raises the reason.
    """
    scope = getattr(request, "scope", {})
    if refusal := scope.get(REFUSAL_KEY):
        raise refusal
    scope.get(WAITS_KEY, []).append(wait)
