"""Wins that a seat's own view proves. Seat 0 is the landlord, and the cards in no hand have been played."""

from itertools import islice
from random import Random

import pytest
from msgspec.structs import replace

from engine.classic import CLASSIC
from engine.classic.actions import Pass, Play
from engine.classic.endgame.certain import QUICK, THOROUGH, Seat
from engine.classic.endgame.plays import PlayRules
from engine.classic.endgame.solver import Solver
from engine.classic.rules import ClassicRules
from tests.engine.classic.positions import dealt, played, playing, said, spelled, to_act
from tests.engine.playouts import play_out

EASY, NORMAL, EXPERT = CLASSIC.bots.values()


def position(*hands, after="", **options):
    return played(playing(*hands, rest_played=True, **options), after)


def move(state, bot=NORMAL, seed=0):
    return spelled(bot(to_act(state), Random(seed)))


def proved(state):
    win = Seat(to_act(state)).proved_win(QUICK.steps)
    return win and (spelled(win.action), win.doublings)


def time_out(state):
    return spelled(CLASSIC.default_action(to_act(state)))


WINS = {
    "four with two, not a single": (position("K", "Q", "3569999", lead=2), {"359999", "369999", "569999"}),
    "the rocket, not a low bomb": (position("55557JXD", "34A", "6888899QQ", lead=1, after="A pass"), {"XD"}),
    "a chain first": (position("66KA", "3667788", "4TTJ2", lead=1), {"667788"}),
    "a block": (position("K", "3459TJQ", "456782", lead=1, after="3"), {"2"}),
    "a feed": (position("99", "3557JJ", "4", lead=1), {"3"}),
    "a feed after winning the lead": (position("69TJ", "3557D", "4", after="6"), {"D"}),
    "letting the partner's play stand": (position("4A", "36TQK", "57", lead=2, after="7 pass"), {"pass"}),
    "winning the lead back": (position("342D", "5679JQX", "5688TKK"), {"3", "4", "2"}),
}


@pytest.mark.parametrize(("state", "moves"), WINS.values(), ids=WINS)
@pytest.mark.parametrize("bot", [NORMAL, EXPERT, CLASSIC.quick_expert], ids=["normal", "expert", "hurried"])
def test_a_certain_win_is_taken(bot, state, moves):
    assert proved(state)
    assert move(state, bot) in moves


def test_the_expert_does_not_pass_away_a_win_that_takes_long_to_see():
    seat = Seat(to_act(position("4567J2XD", "4445678TJQKA", "3", after="J")))
    assert seat.checked(Pass(), THOROUGH._replace(layout_steps=THOROUGH.steps)) == Pass()
    assert spelled(seat.checked(Pass(), THOROUGH)) == "Q"


def test_the_coach_agrees_with_the_expert_about_a_certain_win():
    state = said(dealt("3456789TJQ5KKKKXD", kitty="6AA"), "3")
    view = to_act(played(state, "3456789TJQ pass pass AA pass pass"))
    appraisal = CLASSIC.appraise(view, Play(view.hand[:1]), Random(0))
    assert (appraisal.best, appraisal.after_best.chance) == (EXPERT(view, Random(0)), 1)
    assert appraisal.after_played.score < appraisal.after_best.score


def test_a_wild_card_makes_the_pair_that_wins():
    assert move(position("K", "456", "379", lead=2, wild="7")) in ("37=3", "79=9")


def test_nothing_is_certain_while_a_wild_card_may_make_a_bomb():
    hands = "3AA", "4445689TJ", "5689TJQ7"
    assert proved(position(*hands))
    assert not proved(position(*hands, wild="7"))


def test_an_open_hand_and_the_kitty_tell_where_a_high_card_is():
    state = position("45", "3K", "6789JQ2", lead=1)
    kitty = replace(state, deal=replace(state.deal, kitty=state.hands[0]))
    assert proved(replace(state, shows=True))[0] == proved(kitty)[0] == "K"
    assert not proved(state)


def test_a_bomb_that_risks_nothing_is_played_for_its_score():
    assert proved(position("555566", "34", "789"))[1] == 2  # with a spring


def test_no_risk_is_taken_for_a_higher_score():
    assert move(position("555566", "34", "7777")) == "555566"


def test_a_farmer_bombs_its_partner_to_go_out():
    assert move(position("2", "446", "5555", lead=1, after="44")) == "5555"


@pytest.mark.parametrize(
    "options", [{}, {"mode": "speed"}, {"mode": "swap"}, {"wild": True}, {"rocket_kickers": False}], ids=str
)
def test_a_proved_move_wins_in_every_layout_with_open_cards(options):
    rules, checked = ClassicRules(**options), 0
    for seed in range(12):
        for step in play_out(CLASSIC, rules, seed, EASY).steps:
            view = CLASSIC.view(step.before, step.seat)
            if view.phase == "play" and sum(view.counts) <= 18 and (win := Seat(view).proved_win(QUICK.steps)):
                play_rules = PlayRules(view.wild_rank, rules.rocket_kickers)
                solver, own = Solver(play_rules), play_rules.packed(win.action)
                CLASSIC.apply(step.before, step.seat, win.action)
                assert all(solver.wins_with(layout, own) for layout in islice(Seat(view).layouts(), 20)), view
                checked += 1
    assert checked > 5


def test_a_time_out_leads_a_certain_win_without_raising_the_stakes():
    assert time_out(WINS["four with two, not a single"][0]) in WINS["four with two, not a single"][1]
    assert time_out(position("555566", "34", "789")) == "555566"


def test_a_time_out_leads_nothing_that_an_opponent_may_go_out_on():
    assert time_out(playing("K", "45678", "34599", lead=2)) == "99"
    assert len(time_out(playing("KK", "456", "3388", lead=2))) == 1
    assert time_out(playing("K", "45678", "359A", lead=2)) == "A"


@pytest.mark.parametrize(
    ("state", "loyal"),
    [
        (position("45A8", "36TQK", "57", lead=2, after="7 pass"), "pass"),
        (played(playing("3456J", "557", "6688TQ", lead=1), "55"), "pass"),
        (played(playing("K", "4567", "3592", lead=1), "4"), "2"),
        (playing("K", "45678", "34599", lead=2), "99"),
        (playing("456KK", "3388JQA", "9", lead=1), "3"),
    ],
)
def test_easy_never_betrays_its_partner(state, loyal):
    assert {move(state, EASY, seed) for seed in range(20)} == {loyal}
