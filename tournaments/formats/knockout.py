"""The rising stake, and the cuts that lead to a final table."""

from typing import Final

_MAX_STAKE: Final = 100


def rising_stake(opening_stake: int, round_number: int) -> int:
    return min(opening_stake * round_number, _MAX_STAKE)


def survivors(players: int, size: int, rounds_left: int) -> int:
    """How many go through: whole tables, fewer by the same ratio each time, and one table for the last round."""
    if players <= size:
        return players
    tables: int = round((players / size) ** (1 - 1 / rounds_left))
    return size * min(tables, (players - 1) // size)
