"""The expert's guesses at the unseen cards."""

from collections import Counter
from itertools import chain
from random import Random
from statistics import mean

import numpy as np
import pytest

from engine.chuxiong.actions import Bid, Pass
from engine.chuxiong.bots.bidding import expected_points
from engine.chuxiong.bots.fast.cards import unpacked
from engine.chuxiong.bots.fast.position import ASIDE
from engine.chuxiong.bots.fast.reading import history_of, world_of
from engine.chuxiong.bots.fast.trials import Trials
from engine.chuxiong.bots.fast.worlds import next_world, reshuffle
from engine.chuxiong.bots.odds import Evidence
from engine.chuxiong.rules import PACK
from engine.chuxiong.units import TRUMP_CHOICES, TRUMPS
from tests.engine.chuxiong.positions import after, dealt, ending, leading, seen
from tests.engine.chuxiong.selfplay import at_random, bot, fair_start, stacked_start, states


def guesses(state, count):
    """(hands, the cards set aside), as the seat to act imagines them."""
    view = seen(state)
    world, position = world_of(view, seed=1), history_of(view).now
    reshuffle(world, position)
    for _ in range(count):
        next_world(world, position)
        yield [unpacked(pile) for pile in world.piles[: len(state.hands)]], unpacked(world.piles[ASIDE])


def limits(state, seat):
    return Evidence(seen(state)).most[seat]


def test_a_seat_that_does_not_follow_has_none_of_the_suit():
    state = after(ending("As Jc", "Qc Jd", "Ts Js"), "As", "Qc", "Ts")
    assert [limits(state, 1)[card] for card in ("Ts", "Js", "Qs", "Ks", "As")] == [0] * 5
    assert "Js" not in limits(state, 2)


def test_a_seat_that_answers_a_pair_with_singles_has_no_pair_in_the_suit():
    state = after(ending("As As Jc", "Qs Js Ks", "Ts Ts Js"), "As As", "Qs Js", "Ts Ts")
    assert [limits(state, 1)[card] for card in ("Js", "Qs", "Ks")] == [0, 0, 1]
    assert "Ks" not in limits(state, 2)


def test_nobody_is_above_a_throw_that_stood():
    state = after(ending("As Qs Jc", "Js Ts Jd", "Ts Js Qd"), "As Qs")
    assert limits(state, 2)["Ks"] == limits(state, 2)["As"] == 0


def test_a_failed_throw_shows_its_cards():
    state = after(ending("As Qs Jc", "Ks Ts Jd", "Ts Js Qd"), "As Qs")
    assert Evidence(seen(state)).shown[0] == {"As": 1}


@pytest.mark.parametrize("players", [3, 4, 5])
@pytest.mark.parametrize("start", [fair_start, stacked_start])
def test_the_real_hands_and_every_guess_fit_the_evidence(players, start):
    for number in range(6):
        hand = states(start(players, number), lambda view, rng: rng.choice([bot, at_random])(view, rng), number)
        for state in list(hand)[:-1]:
            view = seen(state)
            evidence = Evidence(view)
            real = state.hands, state.buried if state.kitty == "taken" else state.deal.kitty
            for hands, aside in (real, *guesses(state, 2)):
                assert Counter(chain(aside, *hands, *evidence.played)) == Counter(PACK)
                assert tuple(map(len, hands)) == view.counts
                assert Counter(hands[view.seat]) == Counter(view.hand)
                assert not view.buried or Counter(aside) == Counter(view.buried)
                for held, shown, most in zip(map(Counter, hands), evidence.shown, evidence.most, strict=True):
                    assert shown <= held
                    assert all(held[card] <= copies for card, copies in most.items())


def test_a_bidder_is_guessed_to_be_stronger_than_a_seat_that_passed():
    worlds = list(guesses(after(dealt(), Pass(), Bid(110)), 100))
    passer, bidder = (
        mean(max(expected_points(hands[seat], trump, 3) for trump in TRUMP_CHOICES) for hands, _ in worlds)
        for seat in (0, 1)
    )
    assert bidder > passer + 20


def test_a_farmer_guesses_that_few_trumps_were_buried():
    state = leading("As", "Js")
    state = after(state, "As")
    buried = [card for _, aside in guesses(state, 100) for card in aside]
    assert len(state.order.of_suit(buried, TRUMPS)) < len(buried) / 10


def test_a_farmer_who_gave_the_landlord_a_king_is_guessed_not_to_hold_the_queen():
    state = after(leading("As As Qs Js 2h 2h Ah Kh Qh Ac Ac Kc Ad Kd Qd Jd", "Js", "Ks"), "As", "Js", "Ks")
    view = seen(state)
    weighed = np.repeat(*Trials(view, history_of(view), Random(0)).worlds(300), axis=0)
    by_the_rules_alone = mean("Qs" in hands[2] for hands, _ in guesses(state, 300))
    assert mean("Qs" in unpacked(hand) for hand in weighed[:, 2]) < 0.3 < by_the_rules_alone
