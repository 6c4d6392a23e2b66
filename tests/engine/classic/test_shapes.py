import json
import zipfile
from functools import cache
from importlib.metadata import distribution
from itertools import product
from random import Random

import pytest

from engine.classic.dealing import pack_for
from engine.classic.ranks import NAMES, tally_of
from engine.classic.rules import ClassicRules
from engine.classic.shapes import legal_plays, read, read_ranks
from tests.engine.classic.positions import cards

PACK = pack_for(ClassicRules())


@cache
def every_play(rocket_kickers):
    return list(legal_plays(tally_of(PACK), None, rocket_kickers=rocket_kickers))


def random_tally(random, size):
    """From a few neighbouring ranks, so that trios, fours and chains are common."""
    low = random.randrange(0, len(PACK) - 26, 4)
    return tally_of(random.sample([card for card in PACK if card[0] in NAMES[low // 4 : low // 4 + 9]], size))


@pytest.mark.parametrize(
    ("text", "shape"),
    [
        ("D", "single"),
        ("22", "pair"),
        ("777", "trio"),
        ("777X", "trio_single"),
        ("77733", "trio_pair"),
        ("TJQKA", "single_chain"),
        ("334455", "pair_chain"),
        ("333444555666", "trio_chain"),
        ("33344455", "aeroplane_singles"),
        ("333444555777", "aeroplane_singles"),
        ("QQQKKKAAA222", "aeroplane_singles"),
        ("3334445566", "aeroplane_pairs"),
        ("333344", "four_singles"),
        ("33334455", "four_pairs"),
        ("2222", "bomb"),
        ("XD", "rocket"),
    ],
)
def test_cards_make_one_shape(text, shape):
    assert read(cards(text)).shape.code == shape


@pytest.mark.parametrize("text", ["JQKA2", "KKAA22", "AAA222", "KA2XD"])
def test_chains_stop_at_the_ace(text):
    assert read(cards(text)) is None


@pytest.mark.parametrize(
    "text", ["333XD", "33334445", "33334444", "3334445555", "3334445556669999", "3334445556667779", "4445556667773339"]
)
def test_kickers_that_allow_a_second_reading_are_no_shape(text):
    assert read(cards(text)) is None


@pytest.mark.parametrize(
    ("higher", "lower"),
    [("2", "A"), ("D", "X"), ("4443", "333D"), ("3333", "222244"), ("4444", "3333"), ("XD", "2222")],
)
def test_the_higher_body_or_the_bomb_wins(higher, lower):
    assert read(cards(higher)).beats(read(cards(lower)))
    assert not read(cards(lower)).beats(read(cards(higher)))


def test_our_plays_are_rlcards_27471():
    archive = distribution("rlcard").locate_file("rlcard/games/doudizhu/jsondata.zip")
    with zipfile.ZipFile(archive) as data:
        theirs = json.loads(data.read("jsondata/card_type.json"))
    names = NAMES.replace("X", "B").replace("D", "R")
    ours = ["".join(names[rank] for rank in sorted(play.ranks)) for play in every_play(rocket_kickers=False)]
    assert len(ours) == 27_471
    assert set(ours) == set(theirs)


def test_every_listed_play_is_judged_to_be_that_play():
    for play in every_play(rocket_kickers=True):
        assert read_ranks(tuple(sorted(play.ranks, reverse=True))) == play


@pytest.mark.parametrize("seed", range(6))
def test_a_hand_lists_exactly_the_parts_of_it_that_are_judged_plays(seed):
    random = Random(seed)
    hand = random_tally(random, 17)
    parts = (
        tuple(rank for rank in reversed(range(len(hand))) for _ in range(counts[rank]))
        for counts in product(*(range(count + 1) for count in hand))
    )
    judged = set(filter(None, map(read_ranks, parts)))
    leads = list(legal_plays(hand, None, rocket_kickers=True))
    assert len(leads) == len(judged)
    assert set(leads) == judged
    for to_beat in legal_plays(random_tally(random, 14), None, rocket_kickers=True):
        assert set(legal_plays(hand, to_beat, rocket_kickers=True)) == {play for play in judged if play.beats(to_beat)}
