"""加倍: farmers who never got to bid may double, and the landlord may answer in kind."""

from msgspec.structs import replace

from engine.classic import play
from engine.classic.rules import SEATS, seat_after
from engine.classic.state import State, with_seat


def ask_next(state: State) -> State:
    """Turns to the next seat that has a say, or starts the play when none is left."""
    assert state.landlord is not None
    for seat in _asked(state, state.landlord):
        if state.doubles[seat] is None:
            return replace(state, phase="double", turn=(seat,))
    return play.begin(state, state.landlord)


def answer(state: State, seat: int, value: bool) -> State:
    return ask_next(replace(state, doubles=with_seat(state.doubles, seat, value)))


def factors(state: State) -> tuple[int, ...]:
    """By seat, what doubling multiplies a farmer's payment by. The landlord's own entry is 1."""
    doubled = 4 if state.landlord is not None and state.doubles[state.landlord] else 2
    return tuple(doubled if state.doubles[seat] and seat != state.landlord else 1 for seat in range(SEATS))


def _asked(state: State, landlord: int) -> list[int]:
    if not state.rules.doubling:
        return []
    # Only a bid of 3 leaves a seat that never spoke.
    farmers = [seat for seat in (seat_after(landlord), seat_after(landlord, 2)) if state.bids[seat] is None]
    return [*farmers, landlord] if any(state.doubles) else farmers
