from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from engine.cards import pack_of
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


def test_every_order_is_equally_likely():
    orders = Counter(shuffled(("As", "Ks", "Qs"), str(seed).encode()) for seed in range(6000))
    assert len(orders) == 6
    assert all(900 < count < 1100 for count in orders.values())


def test_a_limit_that_does_not_divide_the_words_favours_no_number():
    lowest_third = sum(roll < 2**30 for roll in rolls(b"seed", "test", 3 * 2**30, 3000))
    assert 900 < lowest_third < 1100


def test_each_purpose_has_its_own_stream():
    assert rolls(b"seed", "one", 100, 20) == rolls(b"seed", "one", 100, 20) != rolls(b"seed", "two", 100, 20)
