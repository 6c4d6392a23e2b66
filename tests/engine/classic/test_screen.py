import pytest

from engine.classic import CLASSIC
from engine.record import encode
from tests.engine.classic.positions import dealt, played, playing, screen, text_of
from tests.engine.playouts import SETUPS, sample_hands, states_of


def on_the_table(state):
    return [move and (text_of(move.cards) or "pass") for move in screen(state, None).last_moves]


def test_a_hand_is_shown_high_to_low():
    assert text_of(screen(playing("3X2TAD", "4", "5"), 0).hand) == "DX2AT3"


def test_a_play_is_shown_body_first_with_its_shape():
    move = screen(played(playing("333444A95", "6", "7"), "9A333444"), 2).to_beat
    assert (move.seat, text_of(move.cards), move.shape) == (0, "444333A9", "aeroplane_singles")


def test_a_move_lies_on_the_table_until_its_seat_is_to_act_or_a_new_round_begins():
    state = playing("345", "678", "9T")
    assert on_the_table(played(state, "3 6")) == ["3", "6", None]
    assert on_the_table(played(state, "3 6 pass")) == [None, "6", "pass"]
    assert on_the_table(played(state, "3 6 pass pass")) == ["pass", None, "pass"]
    assert on_the_table(played(state, "3 6 pass pass 7")) == [None, "7", None]


def test_the_final_play_stays_on_the_table():
    assert on_the_table(played(playing("34", "67", "9"), "3 pass 9")) == ["3", "pass", "9"]


def test_the_seat_to_act_is_told_which_cards_can_answer_and_which_go_together():
    state = played(playing("773", "455889999D", "T"), "77")
    assert text_of(screen(state, 1).playable) == "999988"
    assert [text_of(group) for group in screen(state, 1).groups] == ["88", "99", "9999"]
    assert (screen(state, 2).playable, screen(state, 2).groups) == ((), ())


def test_a_kicker_is_playable_but_belongs_to_no_group():
    shown = screen(played(playing("333445", "566999", "T"), "33344"), 1)
    assert (text_of(shown.playable), [text_of(group) for group in shown.groups]) == ("99966", ["999"])


def test_the_counter_has_what_is_neither_played_nor_held():
    state = played(playing("33D", "35", "4"), "33")
    counter = screen(state, 1, counter=True).counter
    assert list(counter) == ["big_joker", "small_joker", *"2AKQJT9876543"]
    assert (counter["3"], counter["4"], counter["5"], counter["big_joker"]) == (1, 4, 3, 1)
    assert screen(state, 1).counter is None
    assert list(screen(dealt(mode="speed"), 0, counter=True).counter)[-1] == "6"


def test_the_multiplier_rises_with_each_bomb_up_to_the_cap():
    state, seen = playing("333366669", "44449", "55559", cap=8), []
    for bomb in ("3333", "4444", "5555", "6666"):
        state = played(state, bomb)
        seen.append(screen(state, None).multiplier)
    assert seen == [2, 4, 8, 8]


@pytest.mark.slow
def test_no_view_names_a_card_of_another_hand_that_its_seat_has_not_seen():
    hands = [hand for setup in SETUPS if setup.game is CLASSIC for hand in sample_hands(setup)[:2]]
    for state in (state for hand in hands for state in states_of(hand)):
        for seat in (None, 0):
            hidden = {card for other, held in enumerate(state.hands) if other != seat for card in held}
            if state.phase in ("raise", "show", "play") or state.moves:
                hidden -= set(state.deal.kitty)
            else:
                hidden |= set(state.deal.kitty)
            hidden -= set(state.hands[state.landlord] if state.shows else ())
            hidden -= set(() if seat is None else state.swaps[seat])
            sent = repr(encode([CLASSIC.view(state, seat), screen(state, seat, counter=True)]))
            assert not [card for card in hidden if repr(card) in sent]
