import numpy as np
import pytest

from engine.chuxiong.bots.fast.policy import BURIAL, FARMER_LEAD, WEIGHTS_FILE, networks_from
from engine.chuxiong.rules import ChuxiongRules
from engine.training.chuxiong import bidding, policy
from engine.training.chuxiong.selfplay import SelfPlay

pytestmark = pytest.mark.slow


def landlords_reward(weights):
    table = SelfPlay(np.random.default_rng(1), (3,))
    return np.mean([table.play(networks_from(weights))[1] for _ in range(2)])


def test_a_seed_repeats_the_training():
    weights = policy.trained(steps=4, seed=5)
    assert weights.shape == np.load(WEIGHTS_FILE).shape
    assert np.array_equal(weights, policy.trained(steps=4, seed=5))


def test_a_little_training_improves_both_sides():
    weights = policy.trained(steps=30, seed=0)[0]
    landlord_only, farmers_only = weights.copy(), weights.copy()
    landlord_only[FARMER_LEAD:] = farmers_only[BURIAL:FARMER_LEAD] = 0
    assert landlords_reward(landlord_only) > landlords_reward(weights) > landlords_reward(farmers_only)


def test_the_fit_for_bidding_finds_that_trumps_and_their_pairs_take_points():
    weights, error = bidding.fitted(ChuxiongRules(players=5), hands=150, seed=0)
    assert min(weights.trump, weights.trump_pair) > 5
    assert 20 < error < 45
