"""The engine agrees with a brute-force reading of the rules, on cards stacked towards the rare corners."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

from engine.cards import without
from engine.chuxiong.following import check_follow, playable
from engine.chuxiong.rules import PACK, RANKS
from engine.chuxiong.tricks import followed, opened, read_lead, throw_failure
from engine.chuxiong.units import TRUMPS, order_for
from engine.errors import IllegalAction
from tests.engine.chuxiong import oracle

with_and_without_a_trump_suit = pytest.mark.parametrize("trump", ["h", "none"])


def mostly_pairs(rng, pool, size):
    names = sorted(set(pool))
    rng.shuffle(names)
    clumps = [[name] * (pool.count(name) if rng.random() < 0.85 else 1) for name in names]
    return tuple(card for clump in clumps for card in clump)[:size]


def accepted(play, hand, lead, order):
    try:
        check_follow(play, hand, lead, order)
    except IllegalAction:
        return False
    return True


def compare_every_answer(lead_cards, hand, trump):
    """Returns the kind of the lead, and whether it ruled any answer out."""
    order = order_for(trump)
    lead, hand = read_lead(lead_cards, order), order.arranged(hand)
    legal = oracle.legal_answers(lead_cards, hand, trump)
    plays = oracle.plays_of(hand, lead.size)
    assert [play for play in plays if accepted(play, hand, lead, order)] == legal, (lead_cards, hand)
    assert set(playable(hand, lead, order)) == {card for play in legal for card in play}, (lead_cards, hand)
    return lead.kind, len(legal) < len(plays)


@with_and_without_a_trump_suit
def test_every_set_of_trump_pairs_splits_alike(trump):
    order = order_for(trump)
    names = sorted(set(order.of_suit(PACK, TRUMPS)))
    for chosen in range(1, 2 ** len(names)):
        lead = tuple(name for bit, name in enumerate(names) if chosen >> bit & 1) * 2
        if len(lead) <= 16 and not oracle.is_dragon(lead):
            parts = read_lead(lead, order).parts
            assert sorted(map(sorted, parts)) == sorted(map(sorted, oracle.parts(lead, trump)))


@with_and_without_a_trump_suit
def test_throws_fail_alike(trump):
    rng, order, fines = Random(1), order_for(trump), Counter()
    for _ in range(1500):
        pool = order.of_suit(PACK, rng.choice([TRUMPS, TRUMPS, "s"]))
        lead = mostly_pairs(rng, pool, rng.randint(2, 12))
        rest = without(pool, lead)
        one = mostly_pairs(rng, rest, rng.randint(0, 10))
        others = [order.arranged(one), order.arranged(mostly_pairs(rng, without(rest, one), rng.randint(0, 4)))]
        failed = throw_failure(read_lead(lead, order), others, order)
        assert (failed and (failed.fine, sorted(failed.forced))) == oracle.failure(lead, others, trump), (lead, others)
        fines[failed and failed.fine] += 1
    assert {None, 10, 20, 40} <= set(fines)


@with_and_without_a_trump_suit
def test_answers_in_the_led_suit_are_judged_alike(trump):
    rng, order, met = Random(2), order_for(trump), set()
    for _ in range(250):
        pool = order.of_suit(PACK, rng.choice([TRUMPS, TRUMPS, TRUMPS, "s"]))
        lead = mostly_pairs(rng, pool, rng.randint(1, 8))
        held = mostly_pairs(rng, without(pool, lead), len(lead) + rng.randint(-1, 4))
        hand = held + mostly_pairs(rng, order.of_suit(PACK, "c"), max(1, len(lead) - len(held) + 1))
        if len(hand) >= len(lead):
            met.add(compare_every_answer(lead, hand, trump))
    assert {(kind, True) for kind in ("single", "pair", "tractor", "throw")} <= met


@with_and_without_a_trump_suit
def test_answers_without_the_led_suit_are_judged_alike(trump):
    rng, order, met = Random(3), order_for(trump), set()
    for _ in range(150):
        lead = mostly_pairs(rng, order.of_suit(PACK, "s"), rng.randint(2, 6))
        trumps = mostly_pairs(rng, order.of_suit(PACK, TRUMPS), len(lead) + rng.randint(0, 3))
        met.add(compare_every_answer(lead, trumps + rng.choice([(), ("Tc",), ("Tc", "Tc")]), trump))
    assert {("throw", True), ("throw", False), ("tractor", False)} <= met


@with_and_without_a_trump_suit
def test_answers_to_a_dragon_are_judged_alike(trump):
    rng, order, met = Random(4), order_for(trump), set()
    for _ in range(60):
        led, other = rng.sample(RANKS, 2)
        lead = tuple(card for card in PACK if card[0] == led)
        dragon = tuple(card for card in PACK if card[0] == other)[: rng.choice([0, 0, 7, 8])]
        rest = without(PACK, lead + dragon)
        trumps = mostly_pairs(rng, order.of_suit(rest, TRUMPS), rng.randint(0, 11 - len(dragon)))
        side = mostly_pairs(rng, without(rest, order.of_suit(rest, TRUMPS)), 11 - len(dragon) - len(trumps))
        met.add(compare_every_answer(lead, dragon + trumps + side, trump))
    assert ("dragon", True) in met


@with_and_without_a_trump_suit
def test_tricks_are_won_alike(trump):
    rng, order, winners = Random(5), order_for(trump), Counter()
    for _ in range(2000):
        plays, left = [], PACK
        size, led = rng.randint(1, 9), rng.choice([TRUMPS, "s", "s"])
        for suit in (led, rng.choice([led, TRUMPS, TRUMPS]), TRUMPS):
            play = mostly_pairs(rng, order.of_suit(left, suit), size)
            plays.append(play + order.of_suit(without(left, play), "cd"[len(plays) % 2])[: size - len(play)])
            left = without(left, plays[-1])
        if order.sole_suit(plays[0]) and {len(play) for play in plays} == {size}:
            trick = opened(0, read_lead(plays[0], order), order)
            trick = followed(followed(trick, 1, plays[1], order), 2, plays[2], order)
            assert trick.winner == oracle.winner(plays, trump), plays
            winners[trick.winner] += 1
    assert min(winners[seat] for seat in range(3)) > 100


def test_answers_to_every_throw_of_two_tractors_are_judged_alike():
    rng, order = Random(6), order_for("h")
    names = sorted(set(order.of_suit(PACK, TRUMPS)))
    leads = [chosen * 2 for pairs in (4, 5) for chosen in combinations(names, pairs)]
    leads = [lead for lead in leads if len(read_lead(lead, order).tractors) == 2]
    for lead in leads:
        rest = [name for name in names if name not in lead]
        compare_every_answer(lead, tuple(rng.sample(rest, len(lead) // 2 + 1)) * 2, "h")
    assert {read_lead(lead, order).tractors for lead in leads} == {(2, 2), (3, 2)}
