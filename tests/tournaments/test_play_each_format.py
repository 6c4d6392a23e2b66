from collections import defaultdict

import pytest

GAMES = {
    "classic": ({"game": "classic"}, 3),
    "chuxiong for 3": ({"game": "chuxiong"}, 3),
    "chuxiong for 4": ({"game": "chuxiong", "players": 4}, 4),
    "chuxiong for 5": ({"game": "chuxiong", "players": 5}, 5),
}
each_game = pytest.mark.parametrize(("rules", "size"), GAMES.values(), ids=GAMES)


def match_points(night):
    """Counted pair by pair from the records."""
    same_cards = defaultdict(list)
    for hand in night.hands():
        for seat, player in enumerate(hand.players):
            same_cards[str(hand.deal), seat].append((player["user"], hand.scores[seat]))
    earned = defaultdict(int)
    for results in same_cards.values():
        for user, own in results:
            earned[user] += sum(2 if own > other else own == other for _, other in results) - 1
    return {user: points for user, points in earned.items() if user}


@each_game
def test_a_swiss_ends_with_the_sum_of_each_players_hands(start_night, rules, size):
    night = start_night(2 * size + 1, rules=rules)
    end = night.play_to_the_end()
    assert (end["status"], end["final"]) == ("finished", True)
    assert [line["rank"] for line in end["standings"]] == list(range(1, 2 * size + 2))
    assert night.scores() == night.recount()
    assert list(night.scores().values()) == sorted(night.scores().values(), reverse=True)
    assert sorted(line["byes"] for line in end["standings"]) == [0] * (2 * size - 1) + [1, 1]


@each_game
def test_a_knockout_cuts_to_a_final_table_at_a_higher_stake(start_night, rules, size):
    night = start_night(2 * size, rules=rules, format="knockout")
    night.play_round()
    leaders = set(list(night.scores())[:size])
    assert {str(user.pk) for user in night.seated()} == leaders
    end = night.play_to_the_end()
    assert end["status"] == "finished"
    assert [(played["stake"], len(played["tables"])) for played in end["pairings"]] == [(1, 2), (2, 1)]
    assert night.hands().get(table=night.tables(2)[0]).rules["stake"] == 2
    assert [line["status"] for line in end["standings"]] == ["checked_in"] * size + ["eliminated"] * size
    assert set(list(night.scores())[:size]) == leaders
    assert night.scores() == night.recount()


@each_game
def test_a_duplicate_compares_those_who_held_the_same_cards(start_night, rules, size):
    night = start_night(2 * size, rules=rules, format="duplicate")
    assert night.play_to_the_end()["status"] == "finished"
    assert len({str(hand.deal) for hand in night.hands()}) == 2
    assert night.scores() == match_points(night)
    assert sum(night.scores().values()) == 2 * 2 * size


@each_game
def test_the_same_play_against_the_same_bots_gets_the_same_result(start_night, rules, size):
    night = start_night(2, rules=rules, format="duplicate", opponents="bots", rounds=1)
    assert night.play_to_the_end()["status"] == "finished"
    one, other = (hand.record() for hand in night.hands())
    assert [player["bot"] is None for player in one["players"]] == [True] + [False] * (size - 1)
    assert (one["deal"], one["actions"]) == (other["deal"], other["actions"])
    assert list(night.scores().values()) == [1, 1]


def test_the_first_bid_goes_round_the_table(start_night):
    night = start_night(3, rounds=1, hands_per_round=3)
    night.play_to_the_end()
    assert [hand.deal["first"] for hand in night.hands().order_by("number")] == [0, 1, 2]


def test_spare_players_may_sit_with_bots_who_are_not_ranked(start_night):
    night = start_night(4, spares="bots", rounds=1)
    snapshot = night.client().get(f"/api/v1/tables/{night.tables()[1]}/").json()
    assert [bool(seat["bot"]) for seat in snapshot["seats"]] == [False, True, True]
    end = night.play_to_the_end()
    assert [line["byes"] for line in end["standings"]] == [0] * 4
    assert night.scores() == night.recount()


def test_the_second_round_has_new_table_mates(start_night):
    night = start_night(9)
    night.play_to_the_end()
    tables = [{player["user"] for player in hand.players} for hand in night.hands()]
    assert all(len(one & other) <= 1 for one in tables for other in tables if one is not other)
