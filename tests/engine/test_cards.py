import pytest

from engine.cards import pack_of, rank_of, same_cards, suit_of, without
from engine.errors import IllegalAction


def test_a_card_is_its_rank_then_its_suit():
    assert (rank_of("Th"), suit_of("Th")) == ("T", "h")
    assert (rank_of("D"), suit_of("D")) == ("D", "")


def test_a_pack_has_each_suit_of_its_ranks_and_both_jokers():
    assert pack_of("A2") == ("As", "Ah", "Ac", "Ad", "2s", "2h", "2c", "2d", "X", "D")


def test_taking_a_card_leaves_its_twin_and_the_order():
    assert without(("Ks", "As", "Ks", "X"), ["Ks"]) == ("As", "Ks", "X")


@pytest.mark.parametrize("cards", [["Kh"], ["As", "As"]])
def test_a_hand_cannot_give_what_it_lacks(cards):
    with pytest.raises(IllegalAction, match="cards_not_held"):
        without(("Ks", "As"), cards)


def test_the_same_cards_may_differ_in_order_but_not_in_number():
    assert same_cards(["As", "X", "As"], ["X", "As", "As"])
    assert not same_cards(["As", "X", "As"], ["X", "X", "As"])
