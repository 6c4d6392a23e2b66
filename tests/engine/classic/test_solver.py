"""The open-card solver, against a brute force that knows only the referee's checks."""

from functools import cache
from itertools import combinations, combinations_with_replacement
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.classic import play, wild
from engine.classic.actions import Play
from engine.classic.endgame.plays import PASS, PlayRules, TooHard, pack, text
from engine.classic.endgame.solver import Endgame, Solver, WrittenEndgame
from engine.classic.ranks import NAMES
from engine.classic.rules import ClassicRules
from engine.errors import IllegalAction
from tests.engine.classic.positions import cards, ranks

# Few ranks make many sets and chains. The gaps test that positions share a result only when they may.
PACKS = ["3333444555", "33445566778", "3456789TJQKA2XD", "3334446666XD2", "335577799JJKK22", "TTJJQQKKAA22XD"]


@cache
def legal(hand, rules):
    """Each (cards, combo) that the referee accepts as a lead."""
    found, name = set(), None if rules.wild_rank is None else NAMES[rules.wild_rank]
    for chosen in {"".join(part) for count in range(len(hand)) for part in combinations(hand, count + 1)}:
        wilds = chosen.count(name) if name else 0
        for meant in combinations_with_replacement(wild.RANKS, wilds):
            action = Play(cards(chosen), meant or None)
            try:
                play.check(
                    ClassicRules(rocket_kickers=rules.rocket_kickers), action.cards, None, action, rules.wild_rank
                )
            except IllegalAction:
                continue
            found.add((chosen, wild.read(action, rules.wild_rank)))
    return found


def brute_force(endgame, rules):
    """By move: whether it wins, and the turns left with it."""
    seats = len(endgame.hands)

    def results(hands, turn, to_beat, owner):
        following, is_landlord = (turn + 1) % seats, turn == endgame.landlord
        to_beat = None if owner == turn else to_beat
        after = [("pass", best(hands, following, to_beat, owner))] if to_beat else []
        for chosen, combo in legal(hands[turn], rules):
            if to_beat is None or combo.beats(to_beat):
                left = text(pack(ranks(hands[turn])) - pack(ranks(chosen)))
                rest = (*hands[:turn], left, *hands[turn + 1 :])
                after.append((chosen, best(rest, following, combo, turn) if left else (is_landlord, 0)))
        return [(move, landlord_wins == is_landlord, turns + 1) for move, (landlord_wins, turns) in after]

    @cache
    def best(hands, turn, to_beat, owner):
        _, wins, turns = max(results(hands, turn, to_beat, owner), key=merit)
        return wins == (turn == endgame.landlord), turns

    owner = (endgame.turn - 1 - endgame.passes) % seats
    return results(tuple(map(text, endgame.hands)), endgame.turn, endgame.to_beat.combo, owner)


def merit(result):
    _, wins, turns = result
    return wins, -turns if wins else turns


def position(random, rules):
    """Up to 11 cards in two or three hands, after up to three random moves."""
    seats, stock = random.choice((2, 3)), random.choice(PACKS)
    dealt = random.sample(ranks(stock), random.randint(6, min(11, len(stock))))
    endgame = Endgame(tuple(pack(dealt[seat::seats]) for seat in range(seats)), *random.choices(range(seats), k=2))
    for _ in range(random.randrange(4)):
        after = endgame.after(random.choice(Solver(rules).moves(endgame)))
        endgame = endgame if after.is_over else after
    return endgame


@settings(max_examples=100, deadline=None)
@given(st.integers(), st.sampled_from([None, None, None, 2, 4]), st.booleans())
def test_it_agrees_with_brute_force(seed, wild_rank, rocket_kickers):
    rules = PlayRules(wild_rank, rocket_kickers)
    endgame, solver = position(Random(seed), rules), Solver(rules)
    expected = brute_force(endgame, rules)
    assert set(map(str, solver.moves(endgame))) == {move for move, _, _ in expected}
    assert set(map(str, solver.winning_moves(endgame))) == {move for move, wins, _ in expected if wins}
    _, wins, turns = max(expected, key=merit)
    assert solver.wins(endgame) == wins
    assert str(solver.winning_move(endgame)) in ({move for move, wins, _ in expected if wins} or {"None"})
    assert solver.length(endgame) == turns
    assert (str(solver.best_move(endgame)), wins, turns) in expected


@pytest.mark.parametrize("hand", ["3344557", "3335577", "55556XD", "4555677", "3334447"])
@pytest.mark.parametrize("wild_name", "57")
def test_it_knows_every_use_of_wild_cards(hand, wild_name):
    rules = PlayRules(NAMES.index(wild_name))
    plays = list(rules.plays(pack(ranks(hand))))
    assert {(str(own), own.combo.shape, own.combo.low) for own in plays} == {
        (chosen, combo.shape, combo.low) for chosen, combo in legal(hand, rules)
    }
    for own in plays:
        packed = rules.packed(rules.action(cards(hand), own))
        assert (packed.cards, packed.strength) == (own.cards, own.strength)


def read(*hands, landlord=0, turn=0, **more):
    return WrittenEndgame(hands, landlord, turn, **more).read()


def test_a_farmer_lets_its_partners_play_stand():
    endgame, rules = read("42", "36K", "5", turn=1, to_beat="7", passes=1)
    assert Solver(rules).best_move(endgame) is PASS


def test_the_defence_resists_longest():
    endgame, rules = read("32", "45K", turn=1, to_beat="Q")
    solver = Solver(rules)
    assert (solver.winning_moves(endgame), str(solver.best_move(endgame)), solver.length(endgame)) == ([], "K", 4)


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        (("3 3 10 k", "ａ２"), ("33TK", "A2")),
        (("１０，１０、0；j", "♠A ♥\ufe0f2"), ("TTTJ", "A2")),
        (("十勾圈尖", "小王 大王"), ("TJQA", "XD")),
        (("王炸3", "4"), ("3XD", "4")),
        (("3大小王", "4"), ("3XD", "4")),
        (("王王", "4"), ("XD", "4")),
        (("3王", "小王"), ("3D", "X")),
        (("3w", "d"), ("3X", "D")),
    ],
)
def test_cards_are_read_as_people_type_them(typed, plain):
    assert tuple(map(text, read(*typed)[0].hands)) == plain


@pytest.mark.parametrize(
    ("hands", "code"),
    [(("王", "3王"), "which_joker"), (("王王王", "3"), "too_many_of_a_rank"), (("1", "3"), "bad_ranks")],
)
def test_cards_that_could_mean_two_things_are_refused(hands, code):
    with pytest.raises(IllegalAction, match=code):
        read(*hands)


def test_it_refuses_work_past_its_budget():
    endgame, rules = read("34467899JQA2", "3556TTJKKA2X")
    with pytest.raises(TooHard):
        Solver(rules, steps=500).winning_moves(endgame)
