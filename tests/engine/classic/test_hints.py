from engine.classic import CLASSIC
from engine.classic.hints import MOST_LEADS
from tests.engine.classic.positions import dealt, played, playing, said, spelled, to_act

STRONG, WEAK = "XD222AAAKKQQJJT99", "334466788TTJQQK59"


def hints(state):
    return [spelled(action) for action in CLASSIC.hints(to_act(state))]


def default(state):
    return spelled(CLASSIC.default_action(to_act(state)))


def facing(lead, *, holding):
    return played(playing(lead + "3", holding, "3"), lead)


def test_loose_cards_come_before_breaking_a_pair_or_a_chain():
    assert hints(facing("4", holding="56789JJK2")) == ["K", "2", "J", "pass", "5", "6", "7", "8", "9"]


def test_a_spare_card_of_a_chain_is_as_good_as_a_loose_one():
    assert hints(facing("4", holding="567789K"))[:2] == ["7", "K"]


def test_bombs_come_late_and_breaking_one_later():
    assert hints(facing("4", holding="5555KXD")) == ["K", "5555", "XD", "pass", "5", "X", "D"]


def test_passing_comes_before_bombing_the_partner():
    assert hints(played(playing("3", "K4", "55553", lead=1), "K")) == ["pass", "5555"]


def test_each_body_is_offered_once_with_the_kicker_least_missed():
    assert hints(facing("4445", holding="5566779JJJKKK2")) == ["9JJJ", "9KKK", "pass"]


def test_going_out_comes_first():
    assert hints(playing("333345", "6", "7"))[0] == "333345"


def test_with_no_answer_the_hint_is_to_pass():
    assert hints(facing("22", holding="AAD")) == ["pass"]


def test_leads_start_with_the_plays_that_the_hand_falls_into():
    assert hints(playing("345678TTTQAA", "6", "7"))[:3] == ["345678", "TTTQ", "AA"]


def test_a_hand_with_hundreds_of_leads_lists_few():
    leads = hints(playing("333444555666789TJQKA", "2", "2"))
    assert len(set(leads)) == len(leads) <= MOST_LEADS


def test_bids_and_doubles_follow_the_strength_of_the_hand():
    assert hints(dealt(STRONG)) == ["3", "2", "1", "pass"]
    assert hints(dealt(WEAK)) == ["pass", "1", "2", "3"]
    assert hints(said(dealt("", STRONG, doubling=True), "3")) == ["double", "no"]
    assert hints(said(dealt("", WEAK, doubling=True), "3")) == ["no", "double"]


def test_a_swap_gives_away_loose_low_cards():
    state = dealt("346999TTJJQQ222XD", mode="swap")
    assert hints(state)[0] == default(state) == "346"


def test_a_time_out_raises_no_stakes_unless_it_must():
    assert default(dealt(STRONG)) == "pass"
    assert default(dealt(STRONG, jokers_must_bid=True)) == "3"
    assert default(said(dealt("", STRONG, doubling=True), "3")) == "no"


def test_a_time_out_passes_unless_it_can_go_out():
    assert default(facing("44", holding="559")) == "pass"
    assert default(facing("44", holding="55")) == "55"


def test_a_time_out_keeps_a_bomb_while_it_has_another_move():
    assert default(facing("4", holding="55553")) == "pass"
    assert default(playing("5555K", "346", "346")) == "K"


def test_a_time_out_gives_up_no_win_and_breaks_no_bomb():
    assert default(facing("4", holding="5555")) == "5555"
    assert default(playing("XD", "3", "3")) == "XD"
    assert default(playing("55556666", "3", "3")) == "5555"


def test_a_time_out_never_bombs_the_partner():
    assert default(played(playing("3", "K4", "5555", lead=1), "K")) == "pass"
