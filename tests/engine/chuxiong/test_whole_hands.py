"""What holds at every step of a hand, between random players and between bots."""

from collections import Counter
from itertools import chain

import pytest

from engine.chuxiong import CHUXIONG
from engine.chuxiong.actions import Play
from engine.chuxiong.hints import MOST_HINTS
from engine.chuxiong.rules import PACK
from tests.engine.chuxiong import oracle
from tests.engine.chuxiong.positions import screen, seen
from tests.engine.chuxiong.selfplay import at_random, bot, fair_start, finished, stacked_start, states

pytestmark = pytest.mark.parametrize("players", [3, 4, 5])


def wild_hands(players, count):
    for number in range(count):
        start = stacked_start if number % 3 else fair_start
        yield list(states(start(players, number), at_random, number))


def test_cards_winners_and_points_add_up(players):
    kinds = set()
    for *_, end in wild_hands(players, 60):
        played = [play.cards for trick in end.tricks for play in trick.plays]
        aside = end.deal.kitty if end.kitty == "left" else end.buried
        assert Counter(chain(aside, *end.hands, *played)) == Counter(PACK)
        points = 0
        for trick in end.tricks:
            plays = [play.cards for play in trick.plays]
            assert trick.winner == trick.plays[oracle.winner(plays, end.trump)].seat
            points += 10 * sum(card[0] in "TK" for card in chain(*plays)) * (trick.winner == end.landlord)
            if trick.failed_throw:
                points += trick.failed_throw.fine * (-1 if trick.leader == end.landlord else 1)
            kinds.add(trick.lead.kind)
        assert end.points == points
        assert sum(CHUXIONG.outcome(end).scores) == 0
        items = {item.code: item.facts for item in CHUXIONG.outcome(end).items}
        assert screen(end, None).row.payout == items["score_payout"]["payout"]
        if "score_captured" in items:
            taken = sum(trick.points for trick in end.tricks if trick.winner == end.landlord)
            assert items["score_captured"]["points"] == taken
    assert kinds == {"single", "pair", "tractor", "throw", "dragon"}


def test_hints_and_time_outs_are_legal_in_every_phase_and_risk_no_throw(players):
    phases = set()
    for state in chain(*(hand[:-1] for hand in wild_hands(players, 45))):
        hints = CHUXIONG.hints(seen(state))
        assert 1 <= len(set(hints)) == len(hints) <= MOST_HINTS
        assert not CHUXIONG.hints(CHUXIONG.view(state, (state.actor + 1) % players))
        for action in (*hints, CHUXIONG.default_action(seen(state))):
            CHUXIONG.apply(state, state.actor, action)
            if isinstance(action, Play) and state.trick is None:
                assert oracle.failure(action.cards, [unseen_by_actor(state)], state.trump) is None
        phases.add(state.phase)
    assert phases >= {"bid", "trump", "kitty", "bury", "play"}


def unseen_by_actor(state):
    others = [hand for seat, hand in enumerate(state.hands) if seat != state.actor]
    buried = state.buried if state.actor != state.landlord else ()
    return tuple(chain(*others, state.deal.kitty if state.kitty == "left" else buried))


def assert_bots_finish(starts):
    for number, start in enumerate(starts):
        outcome = CHUXIONG.outcome(finished(start, bot, number))
        assert sum(outcome.scores) == 0
        assert not any(seat["failed_throws"] for seat in outcome.statistics)


def test_bots_finish_stacked_hands(players):
    assert_bots_finish(stacked_start(players, number) for number in range(60))


@pytest.mark.slow
def test_2000_bot_hands_end_with_no_illegal_move_no_failed_throw_and_zero_sum_scores(players):
    assert_bots_finish(fair_start(players, number) for number in range(players - 3, 2000, 3))
