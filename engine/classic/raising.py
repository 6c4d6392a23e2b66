"""Between the auction and the first lead: doubling (加倍), the kitty, raises (超级加倍) and the open hand (明牌)."""

from functools import cache
from typing import Final

from msgspec.structs import replace

from engine.classic import wild
from engine.classic.rules import SEATS, seat_after
from engine.classic.state import NO_ANSWERS, State, with_seat

OPEN_HAND_FACTOR: Final = 2


def begin(state: State, landlord: int) -> State:
    """The landlord is known, so the wild rank is shown too."""
    if state.rules.wild:
        rank = wild.RANKS.index(state.deal.wild)
        state = replace(state, wild=rank, hands=tuple(wild.arranged(hand, rank) for hand in state.hands))
    return _ask_next(replace(state, landlord=landlord))


def answer(state: State, seat: int, value: int) -> State:
    """A double or a raise. It stays in `secrets` until all who were asked with this seat have answered."""
    secrets = with_seat(state.secrets, seat, value)
    if waiting := tuple(other for other in state.turn if other != seat):
        return replace(state, secrets=secrets, turn=waiting)
    if state.phase == "raise":
        return _ask_next(replace(state, raises=secrets, secrets=NO_ANSWERS))
    doubles = tuple(old if new is None else bool(new) for old, new in zip(state.doubles, secrets, strict=True))
    return _ask_next(replace(state, doubles=doubles, secrets=NO_ANSWERS))


def show(state: State, value: bool) -> State:
    return _ask_next(replace(state, shows=value))


def _ask_next(state: State) -> State:
    landlord = state.landlord
    assert landlord is not None
    if seats := _next_to_double(state, landlord):
        return replace(state, phase="double", turn=seats)
    if not state.is_kitty_shown:
        hand = wild.arranged(state.hands[landlord] + state.deal.kitty, state.wild)
        state = replace(state, hands=with_seat(state.hands, landlord, hand))
    if state.rules.raises == "everyone" and None in state.raises:
        return replace(state, phase="raise", turn=tuple(range(SEATS)))
    if state.rules.open_hand and state.shows is None:
        return replace(state, phase="show", turn=(landlord,))
    return replace(state, phase="play", turn=(landlord,))


def _next_to_double(state: State, landlord: int) -> tuple[int, ...]:
    """The farmers are asked first. If one of them doubles, the landlord may redouble."""
    farmers = [seat for seat in (seat_after(landlord), seat_after(landlord, 2)) if state.doubles[seat] is None]
    if state.rules.raises == "farmers":
        asked = sorted(farmers)
    elif state.rules.doubling:  # one at a time, and only those who had no turn to bid because someone bid 3
        asked = [seat for seat in farmers if state.bids[seat] is None][:1]
    else:
        return ()
    return tuple(asked) or ((landlord,) if any(state.doubles) and state.doubles[landlord] is None else ())


def factors(state: State) -> tuple[int, ...]:
    """By seat, what the answers shown so far multiply a farmer's payment by. The landlord's own entry is 1."""
    return factors_of(state.landlord, state.doubles, state.raises, state.shows)


@cache
def factors_of(
    landlord: int | None, doubles: tuple[bool | None, ...], raises: tuple[int | None, ...], shows: bool | None
) -> tuple[int, ...]:
    if landlord is None:
        return (1,) * SEATS
    doubled = 4 if doubles[landlord] else 2
    shared = (raises[landlord] or 1) * (OPEN_HAND_FACTOR if shows else 1)
    return tuple(
        1 if seat == landlord else shared * (doubled if doubles[seat] else raises[seat] or 1) for seat in range(SEATS)
    )
