import pytest

from engine.classic import CLASSIC
from engine.classic.actions import Swap
from engine.game import Remark
from tests.engine.classic.positions import dealt, refusal, screen


def chosen(state, *seats):
    for seat in seats:
        state = CLASSIC.apply(state, seat, Swap(state.hands[seat][:3]))
    return state


@pytest.mark.parametrize(("direction", "remark"), [(1, "swapped_to_next"), (-1, "swapped_to_previous")])
def test_the_cards_move_when_the_last_seat_has_chosen(direction, remark):
    start = dealt(mode="swap", direction=direction, first=1)
    waiting = chosen(start, 2, 0)
    assert (waiting.hands, waiting.turn) == (start.hands, (1,))
    done = chosen(waiting, 1)
    assert (done.phase, done.turn) == ("bid", (1,))
    assert set(done.hands[direction]) == {*start.hands[direction][3:], *start.hands[0][:3]}
    assert CLASSIC.remarks(waiting, done) == (Remark(remark),)


def test_a_seat_gives_three_different_cards_once():
    state = dealt(mode="swap")
    assert refusal(CLASSIC.apply, state, 0, Swap(state.hands[0][:2])) == "wrong_card_count"
    assert refusal(CLASSIC.apply, state, 0, Swap(state.hands[0][:1] * 3)) == "cards_not_held"
    assert refusal(chosen, state, 0, 0) == "not_your_turn"


def test_the_direction_and_the_other_choices_are_secret_until_all_have_chosen():
    state, other = dealt(mode="swap", direction=1), dealt(mode="swap", direction=-1)
    other = CLASSIC.apply(other, 2, Swap(other.hands[2][-3:]))
    for seat in (None, 0, 1):
        assert screen(chosen(state, 2, 0), seat) == screen(chosen(other, 0), seat)
    swap = screen(chosen(state, 2, 0), 0).swap
    assert (swap.chosen, swap.given, swap.received) == ((True, False, True), state.hands[0][:3], ())


def test_afterwards_a_seat_sees_only_what_it_gave_and_got():
    start = dealt(mode="swap", direction=-1)
    mine, spectators = (screen(chosen(start, 0, 1, 2), seat).swap for seat in (0, None))
    assert (mine.direction, mine.given, mine.received) == (-1, start.hands[0][:3], start.hands[1][:3])
    assert (spectators.direction, spectators.given, spectators.received) == (-1, (), ())
