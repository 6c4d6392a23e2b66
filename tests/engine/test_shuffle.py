from collections import Counter
from itertools import permutations, product
from math import sqrt

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.cards import pack_of
from engine.proof import shuffle_key
from engine.shuffle import VERSION, Dice, shuffled

PACK = pack_of("3456789TJQKA2")


def rolls(seed, purpose, limit, count):
    dice = Dice(seed, purpose)
    return [dice.below(limit) for _ in range(count)]


def test_a_known_seed_gives_a_known_order():
    # Stored seeds must keep their deals: a different order needs a new version.
    assert VERSION == 1
    assert " ".join(shuffled(PACK, b"dizhu")) == (
        "2s 4h 8d Qh 6s Tc Js 3c Qd 5s 9c Kc Ts 3d 8s 3s Ah Kd Ac X Jd As Kh 8h Th 6d 8c "
        "Ks 6h 4s 7s 9s 7c 5c Qs D 2h Jh Qc Td 9h 3h 9d 5h 5d 2c 6c Jc 4c 2d 4d Ad 7d 7h"
    )


@settings(derandomize=True, database=None, deadline=None, max_examples=50)
@given(st.binary())
def test_a_shuffle_keeps_every_card(seed):
    assert sorted(shuffled(PACK, seed)) == sorted(PACK)


def keys_by_seed(count):
    return (shuffle_key(f"{number:064x}", [None] * 3) for number in range(count))


def keys_by_randomness(count):
    """The server's seed stays the same: one player's randomness must be enough."""
    return (shuffle_key("00" * 32, [None, f"{number:064x}", None]) for number in range(count))


def deviation(chi_square, freedom):
    """In standard deviations, after Wilson and Hilferty. Chance goes beyond ±3.3 once in a thousand times."""
    variance = 2 / (9 * freedom)
    return ((chi_square / freedom) ** (1 / 3) - 1 + variance) / sqrt(variance)


def chi_square(counts, cells):
    expected = counts.total() / len(cells)
    return sum((counts[cell] - expected) ** 2 / expected for cell in cells)


def deviation_of_orders(shuffle, keys):
    orders = Counter(shuffle(PACK[:5], key) for key in keys(12_000))
    return deviation(chi_square(orders, list(permutations(PACK[:5]))), 119)


@pytest.mark.parametrize("keys", [keys_by_seed, keys_by_randomness])
def test_every_order_is_equally_likely(keys):
    assert abs(deviation_of_orders(shuffled, keys)) < 3.3


@pytest.mark.parametrize("keys", [keys_by_seed, keys_by_randomness])
def test_every_card_is_equally_likely_in_every_place(keys):
    places = Counter(place for key in keys(5400) for place in enumerate(shuffled(PACK, key)))
    # Each shuffle fills every row and column once, which makes the sum 54/53 of a chi-square.
    assert abs(deviation(chi_square(places, list(product(range(54), PACK))) * 53 / 54, 53**2)) < 3.3


@pytest.mark.parametrize("limit", [lambda last: 5, lambda last: last], ids=["swaps with any card", "never stays"])
def test_the_measure_catches_a_faulty_shuffle(limit):
    def faulty(pack, key):
        cards, dice = list(pack), Dice(key, "shuffle")
        for last in range(len(cards) - 1, 0, -1):
            other = dice.below(limit(last))
            cards[last], cards[other] = cards[other], cards[last]
        return tuple(cards)

    assert deviation_of_orders(faulty, keys_by_seed) > 10


def test_a_limit_that_does_not_divide_the_words_favours_no_number():
    lowest_third = sum(roll < 2**30 for roll in rolls(b"seed", "test", 3 * 2**30, 3000))
    assert 900 < lowest_third < 1100


def test_each_purpose_has_its_own_stream():
    assert rolls(b"seed", "one", 100, 20) == rolls(b"seed", "one", 100, 20) != rolls(b"seed", "two", 100, 20)
