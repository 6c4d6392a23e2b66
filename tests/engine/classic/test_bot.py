from random import Random

import pytest

from engine.classic import CLASSIC
from engine.classic.rules import ClassicRules
from tests.engine.classic.positions import played, playing, spelled, to_act
from tests.engine.playouts import play_out

BOT = CLASSIC.bots["normal"]


def move(*hands, lead=0, after="", rest_played=False):
    """What the bot does next. Seat 0 is the landlord."""
    return spelled(BOT(to_act(played(playing(*hands, lead=lead, rest_played=rest_played), after)), Random(0)))


def first_hint(view, random):
    """As on the screen, where 提示 offers cards whenever any can be played."""
    hints = CLASSIC.hints(view)
    return next((hint for hint in hints if hasattr(hint, "cards")), hints[0])


def test_it_goes_out_when_it_can():
    assert move("333345", "67", "89") == "333345"
    assert move("345", "67", "9", lead=1, after="6") == "9"


def test_it_cashes_a_sure_winner_before_its_last_loser():
    assert move("3D", "456", "789", rest_played=True) == "D"


def test_it_knows_when_a_king_has_become_the_highest_card():
    assert move("3K", "45Q", "789", rest_played=True) == "K"


def test_it_answers_without_breaking_a_chain():
    assert move("4566TTQQA", "33456789JKK", "789TJQAA2", after="4") == "J"


@pytest.mark.parametrize("holding", ["55553789", "XD37"])
@pytest.mark.parametrize("landlord", ["2", "22AA9"])
def test_it_never_bombs_its_partner_without_a_certain_win(holding, landlord):
    assert move(landlord, "446", holding, lead=1, after="44") not in ("5555", "XD")
    assert move(landlord, holding, "446", lead=2, after="44 pass") not in ("5555", "XD")


def test_it_leaves_a_good_play_of_its_partner_alone():
    assert move("345689JJ", "AA457", "2236889", lead=1, after="AA") == "pass"


def test_it_feeds_a_partner_on_one_card():
    assert move("456KK", "3388JQA", "9", lead=1) == "3"


def test_it_leads_no_single_to_a_landlord_on_one_card():
    assert move("K", "45678", "34599", lead=2) == "99"


def test_with_only_singles_it_leads_its_highest_to_a_landlord_on_one_card():
    assert move("K", "45678", "359A", lead=2) == "A"


def test_it_leads_no_low_pair_to_a_landlord_on_a_pair():
    assert move("KK", "456", "3389", lead=2, rest_played=True) == "8"


def test_it_covers_its_partners_low_single_before_a_landlord_on_one_card():
    assert move("K", "4567", "3592", lead=1, after="4") == "2"


def test_it_bombs_a_landlord_to_go_out():
    assert move("2234", "55556", "789", after="22") == "5555"


@pytest.mark.parametrize("mode", ["full", "speed", "swap"])
def test_three_bots_seldom_redeal(mode):
    rules, redeals = ClassicRules(mode=mode), 0
    for seed in range(200):
        state = CLASSIC.start(rules, CLASSIC.deal(rules, bytes([seed]), 0))
        while state.phase in ("swap", "bid"):
            state = CLASSIC.apply(state, state.turn[0], BOT(to_act(state), Random(0)))
        redeals += state.phase == "over"
    assert redeals < 30


def test_it_beats_a_player_who_always_takes_the_first_hint():
    def wins_as(landlord, seed):
        def choose(view, random):
            return (BOT if (view.seat == view.landlord) == landlord else first_hint)(view, random)

        outcome = CLASSIC.outcome(play_out(CLASSIC, ClassicRules(), seed, choose).state)
        return outcome.headline.code == ("landlord_won" if landlord else "farmers_won")

    assert sum(wins_as(landlord, seed) for landlord in (True, False) for seed in range(60)) > 72
