from collections.abc import Sequence
from typing import Final

_MOST_NAMED: Final = 3


def some_of(names: Sequence[str]) -> str:
    named = ", ".join(names[:_MOST_NAMED])
    return f"{named} and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else named
