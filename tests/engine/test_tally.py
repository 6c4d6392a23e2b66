"""A hand that is described in a few answers scores as it does when the engine referees it."""

import pytest

from engine.catalog import GAMES
from engine.chuxiong.tricks import won_all
from engine.classic.scoring import is_spring
from engine.record import decode_rules
from engine.tally import BadAnswer
from tests.engine.playouts import play_out, setups_of


def yes(fact):
    return "yes" if fact else "no"


def told_of_classic(state, scores):
    if state.landlord is None:
        return {"landlord": scores.index(min(scores)), "winner": "showdown"}
    bombs = [move.bomb for move in state.moves if move.shape in ("bomb", "rocket")]
    return {
        "landlord": state.landlord,
        "winner": "farmers" if state.hands[state.landlord] else "landlord",
        "bid": state.bid,
        "robs": state.bid.bit_length() - 1,
        "bombs": len(bombs),
        "soft_bombs": bombs.count("soft"),
        "hard_bombs": len(bombs) - bombs.count("soft"),
        "spring": yes(is_spring(state)),
        "open_hand": yes(state.shows),
        **{f"double_{seat}": yes(double) for seat, double in enumerate(state.doubles)},
        **{f"raise_{seat}": value for seat, value in enumerate(state.raises)},
    }


def told_of_chuxiong(state, _scores):
    unbeaten = won_all(state.landlord, state.tricks)
    went_for_spring = state.spring or (unbeaten and not any(state.hands))
    return {
        "landlord": state.landlord,
        "contract": state.bid,
        "points": min(max(state.points, 0), 160),
        "went_for_spring": ("made" if unbeaten else "failed") if went_for_spring else "no",
        "blind": yes(state.kitty == "left"),
    }


TOLD = {"classic": told_of_classic, "chuxiong": told_of_chuxiong}


@pytest.mark.parametrize("setup", setups_of(GAMES["classic"], GAMES["chuxiong"]), ids=str)
def test_the_answers_about_a_played_hand_give_its_scores(setup):
    game, rules, compared = setup.game, setup.rules, 0
    asked = {question.key for question in game.tally.questions(rules)}
    for seed in range(12):
        state = play_out(game, rules, seed, lambda view, random: random.choice(game.hints(view))).state
        if (outcome := game.outcome(state)).counts:
            answers = {key: told for key, told in TOLD[game.name](state, outcome.scores).items() if key in asked}
            assert game.tally.scores(rules, answers) == outcome.scores, answers
            compared += 1
    assert compared


def scores(rules, **answers):
    game, decoded = decode_rules({"game": "classic"} | rules)
    return game.tally.scores(decoded, answers)


WON = {"landlord": 0, "winner": "landlord", "bid": 1}
CHUXIONG = {"game": "chuxiong"}


@pytest.mark.parametrize(
    ("rules", "answers", "expected"),
    [
        ({"stake": 5}, WON | {"bid": 3, "bombs": 1, "spring": "yes"}, (120, -60, -60)),
        ({"cap": 8}, WON | {"winner": "farmers", "bid": 2, "bombs": 5}, (-32, 16, 16)),
        ({"raises": "farmers"}, WON | {"double_0": "yes", "double_2": "yes"}, (5, -1, -4)),
        ({"all_pass": "showdown"}, {"landlord": 1, "winner": "showdown"}, (3, -6, 3)),
        ({"wild": True}, WON | {"soft_bombs": 1, "hard_bombs": 1}, (16, -8, -8)),
        (
            {"bidding": "rob", "raises": "everyone", "open_hand": True},
            {"landlord": 0, "winner": "landlord", "robs": 2, "raise_0": 2, "raise_1": 4, "open_hand": "yes"},
            (80, -64, -16),
        ),
        (CHUXIONG, {"landlord": 2, "contract": 90, "points": 40}, (2, 2, -4)),
        (CHUXIONG, {"landlord": 0, "contract": 90, "points": 160, "went_for_spring": "failed"}, (-8, 4, 4)),
        (CHUXIONG, {"landlord": 0, "contract": "spring", "went_for_spring": "made", "blind": "yes"}, (32, -16, -16)),
    ],
)
def test_a_hand_scores_by_the_rules(rules, answers, expected):
    assert scores(rules, **answers) == expected


@pytest.mark.parametrize(
    ("rules", "answers", "code", "question"),
    [
        ({}, {"landlord": 0, "winner": "farmers"}, "unanswered", "bid"),
        ({}, WON | {"landlord": 3}, "no_such_answer", "landlord"),
        ({}, WON | {"winner": "showdown"}, "no_such_answer", "winner"),
        ({}, WON | {"open_hand": "yes"}, "no_such_answer", "open_hand"),
        ({"doubling": True}, WON | {"double_0": "yes"}, "redouble_alone", "double_0"),
        (CHUXIONG, {"landlord": 0, "contract": 80}, "unanswered", "points"),
        (CHUXIONG, {"landlord": 0, "contract": "spring"}, "spring_was_bid", "went_for_spring"),
        (CHUXIONG, {"landlord": 0, "contract": 80, "points": 80, "blind": "yes"}, "blind_needs_spring_bid", "blind"),
    ],
)
def test_an_answer_that_is_missing_or_impossible_is_named(rules, answers, code, question):
    with pytest.raises(BadAnswer) as refusal:
        scores(rules, **answers)
    assert (refusal.value.code, refusal.value.key) == (code, question)
