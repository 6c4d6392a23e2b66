"""The play (出牌): each seat beats the last play or passes, until a hand is empty."""

from msgspec.structs import replace

from engine.cards import Cards, without
from engine.classic.ranks import high_to_low, pick
from engine.classic.rules import ClassicRules, seat_after
from engine.classic.shapes import ROCKET, Combo, read
from engine.classic.state import Move, State, with_seat
from engine.errors import IllegalAction


def begin(state: State, landlord: int) -> State:
    hands = with_seat(state.hands, landlord, high_to_low(state.hands[landlord] + state.deal.kitty))
    return replace(state, phase="play", turn=(landlord,), hands=hands)


def standing(moves: tuple[Move, ...]) -> Move | None:
    """The play that the next seat must beat; None when it leads."""
    return next((move for move in reversed(moves[-2:]) if move.cards), None)


def current_round(moves: tuple[Move, ...]) -> tuple[Move, ...]:
    """The moves from the latest lead on."""
    for index in reversed(range(len(moves))):
        if standing(moves[:index]) is None:
            return moves[index:]
    return ()


def check_pass(to_beat: Move | None) -> None:
    if to_beat is None:
        raise IllegalAction("leader_cannot_pass")


def check(rules: ClassicRules, hand: Cards, to_beat: Move | None, cards: Cards) -> None:
    if not cards:
        raise IllegalAction("no_cards")
    without(hand, cards)
    combo = combo_of(cards)
    if combo.has_rocket_kickers and not rules.rocket_kickers:
        raise IllegalAction("rocket_as_kickers")
    if to_beat is not None:
        _check_beats(combo, combo_of(to_beat.cards))


def combo_of(cards: Cards) -> Combo:
    combo = read(cards)
    if combo is None:
        raise IllegalAction("not_a_shape")
    return combo


def play_cards(state: State, seat: int, cards: Cards) -> State:
    combo = combo_of(cards)
    move = Move(seat, pick(high_to_low(cards), combo.ranks), combo.shape.code)
    left = without(state.hands[seat], cards)
    state = replace(state, hands=with_seat(state.hands, seat, left), moves=(*state.moves, move))
    return replace(state, turn=(seat_after(seat),)) if left else replace(state, phase="over", turn=())


def pass_turn(state: State, seat: int) -> State:
    return replace(state, moves=(*state.moves, Move(seat)), turn=(seat_after(seat),))


def who_went_out(state: State) -> int | None:
    return state.moves[-1].seat if state.phase == "over" and state.moves else None


def _check_beats(combo: Combo, other: Combo) -> None:
    if combo.beats(other):
        return
    if other.shape is ROCKET:
        raise IllegalAction("rocket_beats_all")
    if combo.shape is not other.shape:
        raise IllegalAction("wrong_shape", shape=other.shape.code)
    if combo.length != other.length:
        raise IllegalAction("wrong_length", shape=other.shape.code, count=len(other.ranks))
    raise IllegalAction("too_low", shape=other.shape.code)
