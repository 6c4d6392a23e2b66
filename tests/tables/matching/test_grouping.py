from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from tables.matching.services.matchmaker import Seeker, groups


def grouped(*ratings, waited=0, size=3):
    queue = [Seeker(number, rating, waited) for number, rating in enumerate(ratings)]
    return [sorted(seeker.rating for seeker in group) for group in groups(queue, size)]


def test_near_ratings_go_together():
    assert grouped(1500, 1900, 1520, 1880, 1910, 1490, waited=60) == [[1490, 1500, 1520], [1880, 1900, 1910]]


def test_the_range_widens_with_the_wait():
    assert grouped(1300, 1500, 1700) == []
    assert grouped(1300, 1500, 1700, waited=3) == [[1300, 1500, 1700]]


def test_a_table_needs_all_its_seats():
    assert grouped(1500, 1500, 1500, 1500, size=5, waited=60) == []


def test_the_longest_wait_is_served_first():
    queue = [Seeker(1, 1500, 0), Seeker(2, 1500, 0), Seeker(3, 1500, 0), Seeker(4, 2000, 10)]
    assert [[seeker.user_id for seeker in group] for group in groups(queue, 3)] == [[4, 1, 2]]


def test_members_wait_a_little_before_a_guest_makes_their_table_unrated():
    def queue(waited):
        return [Seeker(1, 1500, waited), Seeker(2, 1500, waited), Seeker(3, 1500, waited, is_guest=True)]

    assert list(groups(queue(1), 3)) == []
    assert list(groups(queue(3), 3)) == [queue(3)]


@given(st.lists(st.tuples(st.floats(800, 2400), st.floats(0, 60), st.booleans()), max_size=25), st.integers(3, 5))
def test_nobody_is_in_two_groups_and_patience_always_pays(people, size):
    queue = [Seeker(number, *person) for number, person in enumerate(people)]
    found = list(groups(queue, size))
    seated = [seeker for group in found for seeker in group]
    assert len(set(seated)) == len(seated) == size * len(found)
    left = set(queue) - set(seated)
    assert len(left) < size or all(seeker.waited < 40 for seeker in left)


@given(
    st.lists(st.tuples(st.sampled_from([1400, 1450, 1500, 1550, 1900]), st.integers(0, 9), st.booleans()), max_size=30)
)
def test_the_first_in_line_takes_the_nearest_and_among_equals_the_longest_waiting(people):
    first = Seeker(-1, 1500, 60)
    others = [Seeker(number, *person) for number, person in enumerate(people)]
    nearest = sorted(others, key=lambda s: (abs(s.rating - 1500) + 250 * s.is_guest, -s.waited, s.user_id))[:2]
    assert next(groups([*others, first], 3), None) == ([first, *nearest] if len(others) >= 2 else None)


def with_blocks(queue, *pairs):
    return [s._replace(avoids=frozenset(sum(p) - s.user_id for p in pairs if s.user_id in p)) for s in queue]


def test_the_first_in_line_passes_over_a_neighbour_whom_the_others_avoid():
    queue = with_blocks([Seeker(number, 1500 + number, 9 - number) for number in range(4)], (1, 2), (1, 3))
    assert [[seeker.user_id for seeker in group] for group in groups(queue, 3)] == [[0, 2, 3]]


def test_someone_whom_everybody_avoids_holds_nobody_up():
    queue = with_blocks([Seeker(number, 1500, 99 - number) for number in range(61)], *((0, n) for n in range(1, 61)))
    assert len(list(groups(queue, 3))) == 20


@given(st.integers(3, 11), st.lists(st.tuples(st.integers(0, 11), st.integers(0, 11)), max_size=20), st.integers(3, 5))
def test_a_block_is_always_kept_and_parts_no_table_that_could_be_made(people, pairs, size):
    pairs = [pair for pair in pairs if pair[0] != pair[1]]
    queue = with_blocks([Seeker(number, 1500 + number, 60) for number in range(people)], *pairs)

    def is_friendly(group):
        return not any({seeker.user_id for seeker in group}.issuperset(pair) for pair in pairs)

    found = list(groups(queue, size))
    assert all(map(is_friendly, found))
    assert not any(map(is_friendly, combinations(set(queue).difference(*found), size)))
