import numpy as np
import pytest

from engine.chuxiong.bots.fast import policy as fast_policy
from engine.chuxiong.bots.fast.policy import WEIGHTS_FILE, networks_from
from engine.chuxiong.rules import ChuxiongRules
from engine.training.chuxiong import bidding, policy
from engine.training.chuxiong.policy import SelfPlay

pytestmark = pytest.mark.slow


def landlords_reward(weights):
    table = SelfPlay(np.random.default_rng(1))
    return np.mean([table.play(networks_from(weights)) for _ in range(4)])


def test_a_seed_repeats_the_training():
    weights = policy.trained(steps=2, seed=5)
    assert weights.shape == np.load(WEIGHTS_FILE).shape
    assert np.array_equal(weights, policy.trained(steps=2, seed=5))


def test_a_little_training_improves_both_sides():
    weights = policy.trained(steps=30, seed=0)
    landlord_only, farmers_only = weights.copy(), weights.copy()
    landlord_only[: fast_policy.FARMERS_NETWORKS] = farmers_only[fast_policy.FARMERS_NETWORKS :] = 0
    assert landlords_reward(landlord_only) > landlords_reward(weights) > landlords_reward(farmers_only)


def test_the_fit_for_bidding_finds_that_trumps_and_their_pairs_take_points():
    weights, error = bidding.fitted(ChuxiongRules(players=5), hands=150, seed=0)
    assert min(weights.trump, weights.trump_pair) > 5
    assert 20 < error < 45
