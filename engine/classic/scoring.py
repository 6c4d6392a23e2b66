"""The scores of a finished hand with their breakdown, and the commentary of a replay."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Final

from msgspec.structs import replace

from engine.classic import bidding, play, raising, wild
from engine.classic.bidding import SHOWDOWN_PAYMENT
from engine.classic.ranks import high_to_low
from engine.classic.rules import SEATS, ClassicRules
from engine.classic.shapes import BOMB, PURE_BOMB, ROCKET, SOFT_BOMB, Shape
from engine.classic.state import State
from engine.game import Outcome, Remark, Reveal

SPRING_FACTOR: Final = 2


def outcome(state: State) -> Outcome | None:
    if state.phase != "over":
        return None
    return _all_passed(state) if state.landlord is None else _played_out(state, state.landlord)


def multiplier(state: State) -> int:
    """The multiplier so far from bombs, rockets and a spring, limited by the cap."""
    return _capped(state.rules, _uncapped(state))


def scores_of(
    rules: ClassicRules, landlord: int, *, landlord_won: bool, bid: int, uncapped: int, factors: Sequence[int]
) -> tuple[int, ...]:
    """`uncapped` is the multiplier from bombs and a spring, and `factors` are those of `raising`, by seat."""
    each_farmer = rules.stake * bid * _capped(rules, uncapped) * (-1 if landlord_won else 1)
    scores = [0 if seat == landlord else each_farmer * factor for seat, factor in enumerate(factors)]
    scores[landlord] = -sum(scores)
    return tuple(scores)


def showdown_scores(rules: ClassicRules, loser: int) -> tuple[int, ...]:
    payment = SHOWDOWN_PAYMENT * rules.stake
    return tuple(-payment * (SEATS - 1) if seat == loser else payment for seat in range(SEATS))


def _capped(rules: ClassicRules, uncapped: int) -> int:
    return min(uncapped, rules.cap or uncapped)


def _uncapped(state: State) -> int:
    return state.bomb_factor * (SPRING_FACTOR if is_spring(state) else 1)


def _players_of(state: State, shape: Shape) -> list[int]:
    return [move.seat for move in state.moves if move.shape == shape.code]


def is_spring(state: State) -> bool:
    """No farmer played a card, or the landlord played only the first lead."""
    winner = play.who_went_out(state)
    if winner is None:
        return False
    plays_by_landlord = Counter(move.seat == state.landlord for move in state.moves if move.cards)
    return plays_by_landlord[False] == 0 if winner == state.landlord else plays_by_landlord[True] == 1


def _played_out(state: State, landlord: int) -> Outcome:
    landlord_won = play.who_went_out(state) == landlord
    scores = scores_of(
        state.rules,
        landlord,
        landlord_won=landlord_won,
        bid=state.bid,
        uncapped=_uncapped(state),
        factors=raising.factors(state),
    )
    return Outcome(
        headline=Remark("landlord_won") if landlord_won else Remark("farmers_won"),
        items=tuple(_items(state, landlord_won)),
        scores=scores,
        roles=tuple("landlord" if seat == landlord else "farmer" for seat in range(SEATS)),
        statistics=tuple(_statistics(state, seat, won=score > 0) for seat, score in enumerate(scores)),
        counts=True,
    )


def _items(state: State, landlord_won: bool) -> Iterator[Remark]:
    yield Remark("stake", {"value": state.rules.stake})
    if state.rules.bidding == "points":
        yield Remark("bid", {"value": state.bid})
    elif robs := state.calls.count("rob"):
        yield Remark("robs", {"count": robs, "factor": state.bid})
    yield from _bomb_items(state)
    if is_spring(state) and landlord_won:
        yield Remark("spring", {"factor": SPRING_FACTOR})
    elif is_spring(state):
        yield Remark("reverse_spring", {"factor": SPRING_FACTOR})
    if multiplier(state) < _uncapped(state):
        yield Remark("capped", {"factor": multiplier(state), "uncapped": _uncapped(state)})
    yield from _answer_items(state)


def _answer_items(state: State) -> Iterator[Remark]:
    for seat, value in enumerate(state.raises):
        if value and value > 1:
            yield Remark("raised", {"seat": seat, "factor": value})
    for seat, factor in enumerate(raising.factors(replace(state, shows=None))):
        if state.doubles[seat] and factor > 1:
            yield Remark("doubled", {"seat": seat, "factor": factor})
    if state.shows:
        yield Remark("open_hand", {"factor": raising.OPEN_HAND_FACTOR})


def _bomb_items(state: State) -> Iterator[Remark]:
    kinds = Counter(move.bomb for move in state.moves if move.shape == BOMB.code)
    soft, hard, pure = (wild.bomb_factor(shape, state.wild) for shape in (SOFT_BOMB, BOMB, PURE_BOMB))
    if count := kinds[None]:
        yield Remark("bombs", {"count": count, "factor": hard**count})
    if count := kinds[SOFT_BOMB.kind]:
        yield Remark("soft_bombs", {"count": count, "factor": soft**count})
    if count := kinds[BOMB.kind]:
        yield Remark("hard_bombs", {"count": count, "factor": hard**count})
    if kinds[PURE_BOMB.kind]:
        yield Remark("pure_bomb", {"factor": pure})
    if _players_of(state, ROCKET):
        yield Remark("rocket", {"factor": wild.bomb_factor(ROCKET, state.wild)})


def _statistics(state: State, seat: int, *, won: bool) -> dict[str, int]:
    return {
        "bombs": _players_of(state, BOMB).count(seat),
        "rockets": _players_of(state, ROCKET).count(seat),
        "springs": int(won and is_spring(state)),
    }


def _all_passed(state: State) -> Outcome:
    if state.rules.all_pass == "redeal":
        return _without_landlord(state, Remark("redeal"), (), (0,) * SEATS)
    loser, reason = bidding.showdown_loser(state.hands)
    if loser is None:
        return _without_landlord(state, Remark("redeal"), (reason,), (0,) * SEATS)
    payment = SHOWDOWN_PAYMENT * state.rules.stake
    items = (
        reason,
        Remark("stake", {"value": state.rules.stake}),
        Remark("showdown_payment", {"seat": loser, "value": payment}),
    )
    return _without_landlord(state, Remark("showdown", {"seat": loser}), items, showdown_scores(state.rules, loser))


def _without_landlord(state: State, headline: Remark, items: tuple[Remark, ...], scores: tuple[int, ...]) -> Outcome:
    return Outcome(
        headline=headline,
        items=items,
        scores=scores,
        roles=(None,) * SEATS,
        statistics=tuple(_statistics(state, seat, won=False) for seat in range(SEATS)),
        counts=any(scores),
    )


def remarks(before: State, after: State) -> tuple[Remark, ...]:
    return tuple(_remarks(before, after))


def reveal(state: State) -> Reveal:
    return Reveal(state.hands, {"kitty": high_to_low(state.deal.kitty)})


def summary(state: State) -> dict[str, object]:
    return {"phase": state.phase, "landlord": state.landlord}


def question(state: State) -> str | None:
    return "rob" if state.phase == "bid" and "call" in state.calls else None


def _remarks(before: State, after: State) -> Iterator[Remark]:
    if before.phase == "swap" and after.phase != "swap":
        yield Remark("swapped_to_next") if after.deal.swap_direction == 1 else Remark("swapped_to_previous")
    if after.landlord is None:
        return
    if before.landlord is None and after.rules.bidding == "rob":
        yield Remark("landlord_by_call", {"seat": after.landlord, "value": after.bid})
    elif before.landlord is None:
        yield Remark("became_landlord", {"seat": after.landlord, "value": after.bid})
    if before.wild != after.wild:
        yield Remark("wild_drawn", {"rank": after.deal.wild})
    if after.is_kitty_shown and not before.is_kitty_shown:
        yield Remark("kitty_shown", {"seat": after.landlord, "cards": high_to_low(after.deal.kitty)})
    if before.phase == "play" and (move := after.moves[-1]).shape:
        yield Remark("played_shape", {"shape": f"{move.bomb}_bomb" if move.bomb else move.shape})
