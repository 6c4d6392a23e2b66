from tests.engine.chuxiong.positions import trick_of


def winner(*plays, trump="h"):
    return trick_of(*plays, trump=trump).winner


def callouts(*plays):
    return [played.callout for played in trick_of(*plays).plays]


def dragon(rank):
    return " ".join(rank + suit for suit in "sshhccdd")


def test_the_highest_of_the_led_suit_wins():
    assert winner("Js", "Ks", "Ac") == 1


def test_between_equals_the_earlier_wins():
    assert winner("Ks", "As", "As") == 1
    assert winner("2s", "2c", "2d") == 0


def test_the_trump_two_is_above_the_others_only_if_there_is_one():
    assert winner("2s", "2h") == 1
    assert winner("2s", "2h", trump="none") == 0


def test_the_first_trump_is_a_ruff_and_a_higher_one_an_overruff():
    assert callouts("As", "Jh", "Th", "Qh", "Ks") == [None, "ruff", None, "overruff", None]
    assert callouts("Th", "Jh") == [None, None]


def test_a_play_competes_only_if_it_covers_the_lead():
    assert winner("Js Js", "As Ks", "D X") == 0
    assert winner("Js Js Qs Qs", "Jh Jh D D") == 0
    assert winner("As Ks", "D Ac") == 0


def test_trumps_that_do_not_cover_leave_the_ruff_to_the_next():
    assert callouts("Js Js", "D X", "Th Th") == [None, None, "ruff"]


def test_pairs_stand_for_singles_and_tractors_for_pairs():
    assert winner("As Ks", "Th Th") == 1
    assert winner("As As Qs Qs", "Th Th Jh Jh") == 1


def test_only_the_unit_that_stands_for_the_biggest_part_is_compared():
    assert winner("As As Ks", "Jh Jh D", "Qh Qh Th") == 2
    assert winner("As Ks", "Ah Ah", "Th X") == 2
    assert winner("As As Ks Ks Js Js", "Th Th Jh Jh D D", "Qh Qh Kh Kh 2s 2s") == 2


def test_a_longer_tractor_stands_with_its_top():
    assert winner("As As Ks Ks Js Js", "2s 2s Ah Ah Th Th", "X X 2h 2h 2c 2c") == 2


def test_only_a_higher_dragon_beats_a_dragon():
    assert winner(dragon("K"), "D D X X 2h 2h 2s 2s", dragon("Q")) == 0
    assert winner(dragon("K"), dragon("2"), dragon("A")) == 1
    assert callouts(dragon("K"), dragon("2")) == ["dragon", "dragon"]


def test_eight_of_a_rank_are_only_pairs_when_no_dragon_was_led():
    assert callouts("As As Ks Ks Qs Qs Js Js", dragon("2")) == [None, None]
