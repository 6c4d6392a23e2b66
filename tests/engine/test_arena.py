from statistics import mean, stdev

import pytest

from engine import arena
from engine.game import Outcome, Remark
from tests.engine.playouts import SETUPS

STANDARD = [setup for setup in SETUPS if setup.preset == "standard"]


def outcome(*scores, counts=True):
    return Outcome(headline=Remark(""), items=(), scores=scores, roles=(), statistics=(), counts=counts)


def match(setup, challenger, field, *, deals, seed=0):
    bots = setup.game.bots
    return list(arena.rounds(setup.game, setup.rules, bots[challenger], bots[field], deals=deals, seed=seed))


@pytest.mark.parametrize("setup", STANDARD, ids=str)
def test_luck_cancels_out_so_that_a_bot_draws_with_itself(setup):
    result = arena.result(match(setup, "normal", "normal", deals=4), stake=1)
    assert result.challenger.score == arena.Interval(0, 0)
    assert result.challenger.win_rate.mean == pytest.approx(result.field.win_rate.mean)


def test_the_challenger_takes_each_seat_of_the_same_deal():
    setup, first_views = STANDARD[0], {}
    normal = setup.game.bots["normal"]

    def challenger(view, random):
        first_views.setdefault(view.seat, view)
        return normal(view, random)

    [outcomes] = arena.rounds(setup.game, setup.rules, challenger, normal, deals=1, seed=3)
    assert sorted(first_views) == list(setup.seats)
    assert len({card for view in first_views.values() for card in view.hand}) == 17 * len(outcomes)


def test_a_seed_repeats_a_match():
    setup = STANDARD[-1]
    assert match(setup, "easy", "normal", deals=2) == match(setup, "easy", "normal", deals=2)
    assert match(setup, "easy", "normal", deals=2) != match(setup, "easy", "normal", deals=2, seed=1)


def test_an_interval_is_taken_over_deals_and_a_score_is_in_stakes():
    played = [(outcome(10 * won, -10 * won), outcome(-20, 20)) for won in (1, -3, 4, 2)]
    by_deal = [(won + 2) / 2 for won in (1, -3, 4, 2)]
    result = arena.result(played, stake=10)
    assert (result.deals, result.hands) == (4, 8)
    assert result.challenger.score.mean == mean(by_deal) == -result.field.score.mean
    assert result.challenger.score.margin == pytest.approx(1.96 * stdev(by_deal) / 2)
    assert (result.challenger.win_rate.mean, result.field.win_rate.mean) == (7 / 8, 1 / 8)


def test_a_redeal_is_not_a_hand():
    redeal, won = outcome(0, 0, counts=False), outcome(1, -1)
    result = arena.result([(won, redeal), (won, redeal), (redeal, redeal)], stake=1)
    assert (result.deals, result.hands, result.challenger.win_rate.mean) == (3, 2, 1)
    assert arena.result([(won, redeal), (redeal, redeal)], stake=1) is None
