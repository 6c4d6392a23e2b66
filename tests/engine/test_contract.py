"""What every game promises, under each of its presets and variants. Nothing here knows any one game."""

import json
from collections import Counter, defaultdict
from itertools import chain
from math import prod
from random import Random

import msgspec
import pytest

from engine.catalog import GAMES
from engine.errors import IllegalAction
from engine.game import LEVELS
from engine.record import RecordRefused, decode_action, encode, replay
from tests.engine.playouts import SETUPS, record_of, sample_hands, setups_of, states_of
from tests.system.third_game.high_card import HIGH_CARD

pytestmark = pytest.mark.parametrize("setup", SETUPS + setups_of(HIGH_CARD), ids=str)


@pytest.fixture(autouse=True)
def _a_third_game(monkeypatch):
    monkeypatch.setitem(GAMES, HIGH_CARD.name, HIGH_CARD)


def all_steps(setup):
    return [step for hand in sample_hands(setup) for step in hand.steps]


def phase_of(setup, step):
    return setup.game.summary(step.before)["phase"]


def steps_of_every_phase(setup, most=10):
    phases = defaultdict(list)
    for step in all_steps(setup):
        phases[phase_of(setup, step)].append(step)
    return [step for steps in phases.values() for step in Random(0).sample(steps, min(most, len(steps)))]


def verdict(judge, *arguments):
    try:
        judge(*arguments)
    except IllegalAction as refusal:
        return refusal.code, refusal.facts
    return None


def strings_in(data):
    if isinstance(data, dict):
        return strings_in([*data, *data.values()])
    if isinstance(data, list):
        return set().union(*map(strings_in, data))
    return {data} if isinstance(data, str) else set()


def test_a_seed_always_gives_the_same_deal(setup):
    deal = setup.game.deal
    assert deal(setup.rules, b"one", 1) == deal(setup.rules, b"one", 1)
    assert deal(setup.rules, b"one", 1).hands != deal(setup.rules, b"two", 1).hands
    assert deal(setup.rules, b"one", 1).first == 1


def test_the_first_bidder_is_always_a_seat(setup):
    assert setup.game.opening_first(setup.rules, setup.options, 1, b"seed") in setup.seats
    assert all(setup.game.next_first(setup.options, hand.state) in setup.seats for hand in sample_hands(setup))


def test_a_hand_has_an_outcome_exactly_when_nobody_is_to_act(setup):
    game = setup.game
    for hand in sample_hands(setup):
        assert all(game.outcome(step.before) is None for step in hand.steps)
        assert game.outcome(hand.state) is not None
        assert game.summary(hand.state)["phase"] == "over"


def test_scores_sum_to_zero(setup):
    outcomes = [setup.game.outcome(hand.state) for hand in sample_hands(setup)]
    for outcome in outcomes:
        assert sum(outcome.scores) == 0
        assert len(outcome.scores) == len(outcome.roles) == len(outcome.statistics) == len(setup.seats)
        assert outcome.counts or not any(outcome.scores)
    assert any(any(outcome.scores) for outcome in outcomes)


def test_an_outcome_names_no_card(setup):
    for hand in sample_hands(setup):
        assert not strings_in(encode(setup.game.outcome(hand.state))) & set(chain(hand.deal.kitty, *hand.deal.hands))


def test_a_record_replays_to_the_same_state(setup):
    for hand in sample_hands(setup):
        assert replay(json.loads(json.dumps(record_of(hand)))) == hand


def test_hints_and_default_actions_are_legal(setup):
    game = setup.game
    for step in all_steps(setup):
        view = game.view(step.before, step.seat)
        hints = game.hints(view)
        assert hints
        assert len(set(hints)) == len(hints)
        for action in (*hints, game.default_action(view)):
            assert verdict(game.apply, step.before, step.seat, action) is None, action


def test_there_are_three_levels(setup):
    assert tuple(setup.game.bots) == LEVELS


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_moves_legally_and_the_same_from_the_same_seed_whatever_it_did_before(setup, level):
    game, steps = setup.game, steps_of_every_phase(setup)

    def move(step):
        return game.bots[level](game.view(step.before, step.seat), Random(1))

    actions = [move(step) for step in steps]
    assert [move(step) for step in steps[::-5]] == actions[::-5]
    for step, action in zip(steps, actions, strict=True):
        assert verdict(game.apply, step.before, step.seat, action) is None, action


def test_an_appraisal_names_a_legal_action_and_costs_that_action_nothing(setup):
    game = setup.game
    if game.appraise is None:
        pytest.skip("there is no coach for this game")
    for step in steps_of_every_phase(setup, most=2):
        view = game.view(step.before, step.seat)
        appraisal = game.appraise(view, step.action, Random(1))
        assert verdict(game.apply, step.before, step.seat, appraisal.best) is None
        assert 0 <= appraisal.after_best.chance <= 1
        assert 0 <= appraisal.after_played.chance <= 1
        agreed = game.appraise(view, appraisal.best, Random(1))
        assert (agreed.best, agreed.after_played) == (appraisal.best, agreed.after_best)


def test_only_a_seat_that_is_to_act_gets_hints(setup):
    game = setup.game
    for state in states_of(sample_hands(setup)[0]):
        for seat in {None, *setup.seats} - set(game.turn(state)):
            assert not game.hints(game.view(state, seat))


def test_a_preview_agrees_with_the_move_itself(setup):
    game, random, verdicts = setup.game, Random(0), Counter()
    actions = [step.action for step in all_steps(setup)]
    for step in all_steps(setup):
        view = game.view(step.before, step.seat)
        tries = [step.action, *random.sample(actions, 2)]
        if cards := getattr(step.action, "cards", None):
            sizes = (len(cards), random.randint(0, len(view.hand)))
            tries += [msgspec.structs.replace(step.action, cards=tuple(random.sample(view.hand, n))) for n in sizes]
        for action in tries:
            previewed = verdict(game.preview, view, action)
            assert previewed == verdict(game.apply, step.before, step.seat, action), action
            verdicts[previewed and previewed[0]] += 1
    assert len(verdicts) >= 4, verdicts


def test_nobody_acts_out_of_turn(setup):
    game = setup.game
    for step in sample_hands(setup)[0].steps:
        for seat in {-1, *setup.seats, len(setup.seats)} - set(game.turn(step.before)):
            assert verdict(game.apply, step.before, seat, step.action) == ("not_your_turn", {})
        for seat in {None, *setup.seats} - set(game.turn(step.before)):
            assert verdict(game.preview, game.view(step.before, seat), step.action) == ("not_your_turn", {})


def test_nothing_follows_the_end(setup):
    for hand in sample_hands(setup):
        for seat in setup.seats:
            assert verdict(setup.game.apply, hand.state, seat, hand.steps[-1].action) == ("hand_over", {})


def test_an_action_of_another_phase_is_refused(setup):
    game = setup.game
    named = [step.action for step in all_steps(setup) if encode(step.action)["type"] == phase_of(setup, step)]
    for kind, action in {encode(action)["type"]: action for action in named}.items():
        steps = [step for step in all_steps(setup) if phase_of(setup, step) != kind]
        assert {verdict(game.apply, step.before, step.seat, action)[0] for step in steps} == {"wrong_phase"}, kind
    assert named, "no action is named for its phase"


def test_nobody_uses_a_card_that_they_do_not_hold(setup):
    game, codes = setup.game, set()
    for hand in sample_hands(setup):
        for step in hand.steps:
            if cards := getattr(step.action, "cards", None):
                foreign = min(set(chain(*hand.deal.hands)) - set(game.view(step.before, step.seat).hand))
                action = decode_action(game, encode(step.action) | {"cards": [foreign, *cards[1:]]})
                codes.add(verdict(game.apply, step.before, step.seat, action)[0])
    assert codes == {"cards_not_held"}


def test_views_tell_the_common_facts_and_survive_json(setup):
    game = setup.game
    for state in states_of(sample_hands(setup)[1]):
        held, summary = game.reveal(state).hands, game.summary(state)
        for seat in (None, *setup.seats):
            view = game.view(state, seat)
            for shown in (view, game.for_screen(view, setup.options)):
                assert msgspec.json.decode(msgspec.json.encode(shown), type=game.view_type) == shown
                assert (shown.seat, shown.phase, shown.landlord) == (seat, summary["phase"], summary["landlord"])
                assert shown.turn == game.turn(state) == tuple(sorted(shown.turn))
                assert shown.counts == tuple(map(len, held))
                assert sorted(shown.hand) == ([] if seat is None else sorted(held[seat]))


def test_what_is_at_stake_is_the_product_of_its_items_and_in_the_end_the_score(setup):
    game = setup.game
    if game is HIGH_CARD:
        pytest.skip("the game does not say what is at stake")
    for hand in sample_hands(setup):
        outcome = game.outcome(hand.state)
        for state in (*states_of(hand)[:9], hand.state):
            for seat in (None, *setup.seats):
                view = game.for_screen(game.view(state, seat), setup.options)
                assert view.at_stake.seat == (view.landlord if seat is None else seat)
                assert view.at_stake.points == prod(item.value for item in view.at_stake.items)
                if state is hand.state and view.landlord is not None:
                    assert view.at_stake.points == abs(outcome.scores[view.at_stake.seat])


def redealt(record, view, random):
    """The record with the cards shuffled that `view`'s seat cannot have seen, leaving those that an action names."""
    deal = json.loads(json.dumps(record["deal"]))
    piles = [hand for seat, hand in enumerate(deal["hands"]) if seat != view.seat]
    piles = (
        [hand for hand in piles if hand != deal["hands"][view.landlord]] if getattr(view, "open_hand", None) else piles
    )
    if view.landlord is None or not set(deal["kitty"]) <= strings_in(encode(view)):
        piles.append(deal["kitty"])
    named = strings_in(record["actions"])
    places = [(pile, index) for pile in piles for index, card in enumerate(pile) if card not in named]
    places = random.sample(places, min(len(places), random.choice([4, len(places)])))
    cards = [pile[index] for pile, index in places]
    for (pile, index), card in zip(places, cards[1:] + cards[:1], strict=True):
        pile[index] = card
    return record | {"deal": deal}


def public_course(hand):
    """What each action visibly did. A hidden card may rightly change it, as when it breaks a throw."""
    game, course = hand.game, []
    for step in hand.steps:
        before, after = (Counter(game.reveal(state).hands[step.seat]) for state in (step.before, step.after))
        remarks = [
            (remark.code, {name: fact for name, fact in remark.facts.items() if not isinstance(fact, tuple)})
            for remark in game.remarks(step.before, step.after)
        ]
        course.append((before - after, remarks, game.turn(step.after)))
    return course


def test_redealing_unseen_cards_changes_neither_a_view_nor_a_move(setup):
    game, random, compared = setup.game, Random(0), Counter()
    for hand in sample_hands(setup):
        states = states_of(hand)
        for steps in {*range(min(7, len(states))), random.randrange(len(states)), len(states) - 1}:
            record, state = record_of(hand, steps), states[steps]
            course = public_course(replay(record))
            for seat in {None, random.choice(setup.seats), *game.turn(state)[:1]}:
                view = game.view(state, seat)
                try:
                    other = replay(redealt(record, view, Random(f"{steps} {seat}")))
                except RecordRefused:
                    continue
                if game.reveal(other.state) == game.reveal(state) or public_course(other) != course:
                    continue
                other_view = game.view(other.state, seat)
                assert other_view == view
                assert game.for_screen(other_view, setup.options) == game.for_screen(view, setup.options)
                compared["spectator" if seat is None else "seat"] += 1
                if seat in view.turn and compared["bot"] < 6:  # the views are equal, so more would only repeat
                    assert all(bot(other_view, Random(1)) == bot(view, Random(1)) for bot in game.bots.values())
                    compared["bot"] += 1
    assert min(compared["spectator"], compared["seat"]) >= 20, compared
    assert compared["bot"] == 6
