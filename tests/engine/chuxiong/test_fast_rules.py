"""The compiled game, in which the expert searches and trains, against the engine."""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from engine.chuxiong import CHUXIONG
from engine.chuxiong.bots.fast.cards import packed
from engine.chuxiong.bots.fast.compiling import blank, copied
from engine.chuxiong.bots.fast.policy import RatedMoves, think, trained_networks
from engine.chuxiong.bots.fast.position import ASIDE
from engine.chuxiong.bots.fast.reading import PHASES, action_of, history_of, move_of, opening
from engine.chuxiong.bots.fast.referee import apply, is_settled, payout
from engine.chuxiong.rules import Payouts
from tests.engine.chuxiong.positions import seen
from tests.engine.chuxiong.selfplay import at_random, bot, fair_start, stacked_start, steps

PAYOUTS = st.builds(Payouts, **dict.fromkeys(Payouts.__struct_fields__, st.integers(1, 100)))


def dealt_position(state):
    position = opening(state.rules, state.deal.first)
    position.piles[: len(state.hands)] = [packed(hand) for hand in state.hands]
    position.piles[ASIDE] = packed(state.deal.kitty)
    return position


def rated_moves(position):
    rated = blank(RatedMoves)
    think(position, trained_networks(position.players), rated)
    return dict(zip(rated.moves[: rated.length].tolist(), rated.ratings.tolist(), strict=False))


def erratic(view, rng):
    return rng.choice([bot, at_random])(view, rng)


def check_hand(start, seed):
    """Plays one hand in both, with reckless and sensible moves mixed, and returns its last state."""
    position = dealt_position(start)
    for before, action, after in steps(start, erratic, seed):
        view, rated = seen(before), rated_moves(position)
        assert rated, view
        assert rated == rated_moves(history_of(view).now), "the policy must not see what the seat cannot"
        for move in rated if before.phase != "bury" else ():  # it buries one card at a time
            CHUXIONG.preview(view, action_of(move, view))
        apply(position, move_of(action))
        assert (PHASES[position.phase], position.actor, position.points) == (after.phase, after.actor, after.points)
        assert list(position.piles[: len(after.hands)]) == [packed(hand) for hand in after.hands]
        assert not after.trick or position.winner == after.trick.winner
    assert payout(position) * (len(after.hands) - 1) == CHUXIONG.outcome(after).scores[after.landlord]
    return after


@settings(max_examples=60, deadline=None)
@given(st.sampled_from([fair_start, stacked_start]), st.integers(3, 5), st.integers(0, 10**6), PAYOUTS)
def test_any_hand_goes_as_in_the_engine_and_every_move_offered_is_legal(start, players, number, payouts):
    state = start(players, number)
    check_hand(replace(state, rules=replace(state.rules, payouts=payouts)), number)


@pytest.mark.slow
def test_so_do_dragons_tractors_and_failed_throws():
    ends = [check_hand(stacked_start(3 + number % 3, number), number) for number in range(700)]
    tricks = [trick for end in ends for trick in end.tricks]
    met = Counter(trick.lead.kind for trick in tricks)
    met["failed throw"] = sum(trick.failed_throw is not None for trick in tricks)
    met["two tractors"] = sum(len(trick.lead.tractors) > 1 for trick in tricks)
    assert min(met[kind] for kind in ("dragon", "tractor", "throw", "failed throw", "two tractors")) >= 3, met


def positions(start, player, seed):
    """Each state of a hand that is not over, with its compiled form."""
    position = dealt_position(start)
    for before, action, _ in steps(start, player, seed):
        yield before, copied(position)
        apply(position, move_of(action))


@pytest.mark.parametrize("players", [3, 4, 5])
def test_the_history_holds_the_others_plays_as_they_saw_them(players):
    for number in range(20):
        mixed = positions(fair_start(players, number), erratic, number)
        *earlier, (last, _) = mixed
        real = {position.gone: position for _, position in earlier}
        past = history_of(seen(last)).past
        tricks = (*last.tricks, last.trick) if last.trick else last.tricks
        chosen = [played for trick in tricks for played in trick.plays[bool(trick.failed_throw) :]]
        assert len(past) == sum(played.seat != last.actor for played in chosen)
        for position in past:
            then = real[position.gone]
            assert position.actor == then.actor != last.actor
            position.piles[:] = then.piles
            assert rated_moves(position) == rated_moves(then)


def test_a_hand_that_is_settled_pays_the_same_at_its_end():
    settled = 0
    for number in range(60):
        hand = list(positions(fair_start(3 + number % 3, number), bot, number))
        *_, (_, _, end) = steps(hand[0][0], bot, number)
        for _, position in hand:
            if is_settled(position):
                settled += 1
                assert payout(position) * (position.players - 1) == CHUXIONG.outcome(end).scores[end.landlord]
    assert settled > 10
