"""Who pays whom, item by item."""

from collections import Counter
from collections.abc import Iterator

from engine.classic import doubling, play, showdown
from engine.classic.rules import SEATS
from engine.classic.shapes import BOMB, ROCKET, Shape
from engine.classic.state import State
from engine.game import Outcome, Remark


def outcome(state: State) -> Outcome | None:
    if state.phase != "over":
        return None
    return _all_passed(state) if state.landlord is None else _played_out(state, state.landlord)


def multiplier(state: State) -> int:
    """What bombs, rockets and a spring have made of the score so far, within the cap."""
    uncapped = _uncapped(state)
    return min(uncapped, state.rules.cap or uncapped)


def _uncapped(state: State) -> int:
    return 1 << (len(_players_of(state, BOMB)) + len(_players_of(state, ROCKET)) + _is_spring(state))


def _players_of(state: State, shape: Shape) -> list[int]:
    return [move.seat for move in state.moves if move.shape == shape.code]


def _is_spring(state: State) -> bool:
    """No farmer played a card, or the landlord played only the first lead."""
    winner = play.who_went_out(state)
    if winner is None:
        return False
    plays_by_landlord = Counter(move.seat == state.landlord for move in state.moves if move.cards)
    return plays_by_landlord[False] == 0 if winner == state.landlord else plays_by_landlord[True] == 1


def _played_out(state: State, landlord: int) -> Outcome:
    landlord_won = play.who_went_out(state) == landlord
    each_farmer = state.rules.stake * state.bid * multiplier(state) * (-1 if landlord_won else 1)
    scores = [0 if seat == landlord else each_farmer * factor for seat, factor in enumerate(doubling.factors(state))]
    scores[landlord] = -sum(scores)
    return Outcome(
        headline=Remark("landlord_won") if landlord_won else Remark("farmers_won"),
        items=tuple(_items(state, landlord_won)),
        scores=tuple(scores),
        roles=tuple("landlord" if seat == landlord else "farmer" for seat in range(SEATS)),
        statistics=tuple(_statistics(state, seat, won=score > 0) for seat, score in enumerate(scores)),
        counts=True,
    )


def _items(state: State, landlord_won: bool) -> Iterator[Remark]:
    yield Remark("stake", {"value": state.rules.stake})
    yield Remark("bid", {"value": state.bid})
    if bombs := len(_players_of(state, BOMB)):
        yield Remark("bombs", {"count": bombs, "factor": 2**bombs})
    if _players_of(state, ROCKET):
        yield Remark("rocket", {"factor": 2})
    if _is_spring(state):
        yield Remark("spring", {"factor": 2}) if landlord_won else Remark("reverse_spring", {"factor": 2})
    if multiplier(state) < _uncapped(state):
        yield Remark("capped", {"factor": multiplier(state), "uncapped": _uncapped(state)})
    for seat, factor in enumerate(doubling.factors(state)):
        if factor > 1:
            yield Remark("doubled", {"seat": seat, "factor": factor})


def _statistics(state: State, seat: int, *, won: bool) -> dict[str, int]:
    return {
        "bombs": _players_of(state, BOMB).count(seat),
        "rockets": _players_of(state, ROCKET).count(seat),
        "springs": int(won and _is_spring(state)),
    }


def _all_passed(state: State) -> Outcome:
    if state.rules.all_pass == "redeal":
        return _without_landlord(state, Remark("redeal"), (), (0,) * SEATS)
    loser, reason = showdown.find_loser(state.hands)
    if loser is None:
        return _without_landlord(state, Remark("redeal"), (reason,), (0,) * SEATS)
    payment = showdown.PAYMENT * state.rules.stake
    items = (
        reason,
        Remark("stake", {"value": state.rules.stake}),
        Remark("showdown_payment", {"seat": loser, "value": payment}),
    )
    scores = tuple(-payment * (SEATS - 1) if seat == loser else payment for seat in range(SEATS))
    return _without_landlord(state, Remark("showdown", {"seat": loser}), items, scores)


def _without_landlord(state: State, headline: Remark, items: tuple[Remark, ...], scores: tuple[int, ...]) -> Outcome:
    return Outcome(
        headline=headline,
        items=items,
        scores=scores,
        roles=(None,) * SEATS,
        statistics=tuple(_statistics(state, seat, won=False) for seat in range(SEATS)),
        counts=any(scores),
    )
