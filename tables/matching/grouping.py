"""Who in a queue plays with whom. Pure: it reads no clock and no database."""

from collections.abc import Iterable, Iterator
from heapq import nsmallest
from typing import Final, NamedTuple

_FIRST_REACH: Final = 100
_REACH_PER_SECOND: Final = 50
# A guest leaves a table unrated, so members wait a little for one another.
_GUEST_DISTANCE: Final = 250


class Seeker(NamedTuple):
    user_id: int
    rating: float
    waited: float  # seconds
    is_guest: bool = False


def groups(queue: Iterable[Seeker], size: int) -> Iterator[list[Seeker]]:
    """Whoever has waited longest chooses first, and takes the nearest others if they are all within reach."""
    free = sorted(queue, key=lambda seeker: (-seeker.waited, seeker.user_id))
    taken: set[int] = set()
    for seeker in free:
        if seeker.user_id in taken:
            continue
        others = _nearest(seeker, (other for other in free if other.user_id not in taken), size - 1)
        if len(others) == size - 1 and _distance(seeker, others[-1]) <= _reach(seeker):
            group = [seeker, *others]
            taken.update(member.user_id for member in group)
            yield group


def _nearest(seeker: Seeker, among: Iterable[Seeker], count: int) -> list[Seeker]:
    return nsmallest(count, (other for other in among if other != seeker), key=lambda other: _distance(seeker, other))


def _distance(one: Seeker, other: Seeker) -> float:
    return abs(one.rating - other.rating) + _GUEST_DISTANCE * (one.is_guest != other.is_guest)


def _reach(seeker: Seeker) -> float:
    return _FIRST_REACH + _REACH_PER_SECOND * max(seeker.waited, 0)
