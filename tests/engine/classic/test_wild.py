"""Wild cards. Nines are wild unless a test says otherwise."""

from contextlib import suppress
from itertools import combinations, combinations_with_replacement
from random import Random

import pytest

from engine.classic import CLASSIC, wild
from engine.classic.actions import Play
from engine.classic.ranks import NAMES, tally_of
from engine.classic.shapes import SHAPES, Combo
from engine.errors import IllegalAction
from tests.engine.classic.positions import (
    cards,
    dealt,
    play_of,
    played,
    playing,
    refusal,
    said,
    screen,
    spelled,
    text_of,
    to_act,
)

NINE = NAMES.index("9")


def facing(play, hand):
    """Seat 1, a farmer, is to answer the landlord's play."""
    return played(playing(play.partition("=")[0] + "D", hand, "X", wild="9"), play)


def leading(hand):
    return playing(hand, "D", "X", wild="9")


def hinted(state):
    return [spelled(action) for action in CLASSIC.hints(to_act(state))]


def readings(state, text):
    return [spelled(reading.action) for reading in CLASSIC.readings(to_act(state), play_of(state, text))]


def test_the_rank_shows_nowhere_until_there_is_a_landlord():
    nines, kings = (said(dealt("99KK", wild=rank, bidding="rob"), "call rob pass") for rank in "9K")
    assert CLASSIC.hints(to_act(nines)) == CLASSIC.hints(to_act(kings))
    for seat in (None, 0, 1, 2):
        assert CLASSIC.view(nines, seat) == CLASSIC.view(kings, seat)
        assert screen(nines, seat, counter=True) == screen(kings, seat, counter=True)
    view = screen(said(nines, "pass"), 0)
    assert view.wild == "9"
    assert view.hand[: len(view.wild_cards)] == view.wild_cards == tuple(card for card in view.hand if card[0] == "9")


@pytest.mark.parametrize(
    ("play", "code"),
    [
        ("34569", "wild_ranks_missing"),
        ("39=4", "not_a_shape"),
        ("9=K", "wild_cards_alone"),
        ("399=3", "wrong_wild_count"),
        ("3=3", "wrong_wild_count"),
        ("33339=3", "five_of_a_rank"),
    ],
)
def test_a_wrong_meaning_is_refused(play, code):
    assert refusal(played, leading("333345699"), play) == code


def test_as_is_refused_without_wild_cards():
    assert refusal(played, playing("33", "4", "5"), "33=") == "no_wild_cards"


def test_cards_that_beat_nothing_are_refused_as_their_nearest_reading():
    assert refusal(played, facing("TJQKA", "34569"), "34569") == "too_low"
    assert refusal(played, facing("3333", "KKK9"), "KKK9") == "weaker_bomb"


def test_a_move_says_what_its_wild_cards_stand_for_and_the_counter_counts_the_real_ones():
    view = screen(facing("34679=5", "2"), 1, counter=True)
    assert (text_of(view.to_beat.cards), view.to_beat.stands_for) == ("76943", (None, None, "5", None, None))
    assert (view.counter["9"], view.counter["5"]) == (3, 4)


@pytest.mark.parametrize(
    ("lower", "higher", "kinds", "multiplier"),
    [
        ("KKK9=K", "AA99=AA", ("soft", "soft"), 4),
        ("2229=2", "3333", ("soft", "hard"), 8),
        ("2222", "9999", ("hard", "pure"), 16),
        ("9999", "XD", ("pure", None), 16),
    ],
)
def test_bombs_rise_by_kind_and_only_a_soft_one_doubles_once(lower, higher, kinds, multiplier):
    hands = lower[:4] + "5", higher[:4] + "6", "7"
    state = played(playing(*hands, wild="9"), f"{lower} {higher}")
    assert (tuple(move.bomb for move in state.moves), to_act(state).multiplier) == (kinds, multiplier)
    refusal(played, playing(*hands, lead=1, wild="9"), f"{higher} pass {lower}")


@pytest.mark.parametrize(
    ("chosen", "useful"),
    [
        ("K9", ["9K=K"]),
        ("99", ["99"]),
        ("34569", ["34569=7"]),
        ("45679", ["45679=8", "45679=3"]),
        ("3339", ["3339=3", "3339"]),
        ("3999", ["3999=333", "3999=222", "3999=339"]),
        ("359", []),
    ],
)
def test_the_useful_readings_of_a_lead(chosen, useful):
    assert readings(leading(chosen), chosen) == useful


def test_a_reading_that_does_not_beat_the_play_is_not_offered():
    assert readings(facing("34567", "45679"), "45679") == ["45679=8"]


def every_reading(chosen):
    for meant in combinations_with_replacement(wild.RANKS, text_of(chosen).count("9")):
        with suppress(IllegalAction):
            yield wild.read(Play(chosen, meant), NINE)


def test_readings_agree_with_trying_every_rank():
    random = Random(0)
    for size in [2, 3, 4, 5, 6, 8, 10] * 12:
        wilds = random.randint(1, min(size, 3))
        pool = random.choice(["3333444455556666", "7778888TTTJJX", "KKKAAAA222XD", "345678TJ"])
        chosen = cards("9" * wilds + "".join(random.sample(pool, min(len(pool), size - wilds))))
        found, tried = wild.readings(chosen, None, NINE, rocket_kickers=True), set(every_reading(chosen))
        held = tally_of(card for card in chosen if card[0] != "9")
        assert set(found) <= tried
        assert {combo.shape for combo in found} == {combo.shape for combo in tried}, chosen
        bodies = {(combo.shape, combo.body) for combo in tried if any(held[rank] for rank in combo.body)}
        assert bodies <= {(combo.shape, combo.body) for combo in found}, chosen


@pytest.mark.parametrize("hand", ["4568TJ9", "557X99", "4445579K", "8TTKKK9", "X9", "9"])
def test_the_cards_of_the_listed_answers_are_those_of_every_legal_answer(hand):
    held = cards(hand)
    choices = {text_of(chosen): chosen for size in range(len(held)) for chosen in combinations(held, size + 1)}
    legal = [(text, combo) for text, chosen in choices.items() for combo in every_reading(chosen)]
    for to_beat in (Combo(shape, low, shape.lengths[0]) for shape in SHAPES[:-1] for low in (0, 3, 7)):
        listed = list(wild.legal_plays(tally_of(held), to_beat, NINE, rocket_kickers=True))
        used = {NAMES[rank] for combo in listed for rank in wild.spent(tally_of(held), combo, NINE)}
        assert used - {"9"} == {rank for text, combo in legal if combo.beats(to_beat) for rank in text} - {"9"}


def test_a_wild_card_is_playable_where_it_can_join_an_answer():
    assert text_of(screen(facing("55", "36KK9"), 1).playable) == "9KK6"
    assert text_of(screen(facing("T", "36K9"), 1).playable) == "K"


@pytest.mark.parametrize(
    ("play", "hand", "hints"),
    [
        ("55", "36KK9", ["KK", "pass"]),
        ("55", "369", ["69=6", "pass"]),
        ("5", "3K9", ["K", "pass"]),
        ("5", "349", ["pass", "9"]),
        ("5553", "4TTTK9", ["4TTT", "9TTT=T", "pass"]),
        ("AA", "345555K9", ["5555", "pass"]),
    ],
)
def test_a_hint_spends_no_wild_card_for_nothing(play, hand, hints):
    assert hinted(facing(play, hand)) == hints


def test_a_hinted_lead_uses_a_wild_card_for_a_chain_or_a_bomb_or_to_go_out():
    assert [hint for hint in hinted(leading("3467KK29")) if "9" in hint] == ["34679=5"]
    assert [hint for hint in hinted(leading("34TTTK9")) if "9" in hint] == ["9TTT=T"]
    assert not [hint for hint in hinted(leading("37K9")) if "9" in hint]
    assert hinted(leading("55779"))[0] == "55779=7"


@pytest.mark.parametrize("level", ["easy", "normal"])
def test_bots_and_time_outs_go_out_with_wild_cards(level):
    view = to_act(facing("55", "69"))
    assert spelled(CLASSIC.bots[level](view, Random(0))) == spelled(CLASSIC.default_action(view)) == "69=6"
