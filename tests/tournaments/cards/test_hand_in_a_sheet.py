"""Players hand in scores with no account. "a" and "b" are their phones."""

from tests.tournaments.cards.conftest import by_user
from tournaments.cards.services.reports import MAX_PHONES


def test_scores_count_once_a_table_mate_confirms_them(start_hall):
    hall = start_hall(3)
    sheet = hall.sheet()

    assert hall.hand_in(sheet, "a", 0, 6, -3, -3).json()["state"] == "unconfirmed"
    assert set(hall.night.scores().values()) == {0}
    assert hall.hand_in(sheet, "b", 1, 6, -3, -3).json()["state"] == "done"
    assert hall.night.scores() == by_user(sheet, 6, -3, -3)


def test_neither_one_phone_nor_one_player_can_confirm_its_own_entry(start_hall):
    hall = start_hall(3)
    sheet = hall.sheet()

    for phone, seat in [("a", 0), ("a", 0), ("a", 1), ("b", 1)]:
        assert hall.hand_in(sheet, phone, seat, 6, -3, -3).json()["state"] == "unconfirmed"


def test_entries_that_disagree_are_both_shown_and_no_majority_settles_them(start_hall):
    hall = start_hall(3)
    sheet = hall.sheet()
    hall.hand_in(sheet, "a", 0, 6, -3, -3)
    hall.hand_in(sheet, "b", 1, 4, -2, -2)

    shown = hall.hand_in(sheet, "c", 2, 6, -3, -3).json()
    assert (shown["state"], shown["scores"], len(shown["entries"])) == ("disputed", None, 3)
    assert hall.hand_in(sheet, "b", 1, 6, -3, -3).json()["state"] == "done"


def test_players_never_overwrite_the_organiser_who_sees_that_they_disagree(start_hall):
    hall = start_hall(3)
    sheet = hall.record(hall.sheet(), 6, -3, -3)
    hall.hand_in(sheet, "a", 0, 4, -2, -2)
    shown = hall.hand_in(sheet, "b", 1, 4, -2, -2).json()

    assert (shown["state"], shown["scores"]) == ("disputed", sheet["scores"])
    assert hall.record(sheet, 6, -3, -3, overrule=[entry["id"] for entry in shown["entries"]])["state"] == "done"


def test_an_entry_that_changed_since_the_organiser_looked_is_not_overruled(start_hall):
    hall = start_hall(3)
    sheet = hall.sheet()
    (seen,) = hall.hand_in(sheet, "a", 0, 6, -3, -3).json()["entries"]
    hall.hand_in(sheet, "a", 0, 4, -2, -2)

    assert hall.record(sheet, 6, -3, -3, overrule=[seen["id"]])["state"] == "disputed"


def test_correcting_a_confirmed_result_is_no_dispute(start_hall):
    hall = start_hall(3)
    sheet = hall.sheet()
    hall.hand_in(sheet, "a", 0, 6, -3, -3)
    hall.hand_in(sheet, "b", 1, 6, -3, -3)

    assert hall.record(sheet, 4, -2, -2)["state"] == "done"


def test_chuxiong_hands_agree_with_a_table_mates_totals(start_hall):
    hall = start_hall(5, rules={"game": "chuxiong", "players": 5})
    sheet = hall.sheet()
    hall.hand_in(sheet, "a", 0, hands=[{"landlord": 4, "contract": 60, "points": 70}])

    assert hall.hand_in(sheet, "b", 1, -1, -1, -1, -1, 4).json()["state"] == "done"


def test_a_key_opens_only_its_own_table_and_only_for_its_round(start_hall):
    hall = start_hall(6)
    first, second = hall.sheets()
    spliced = second | {"key": second["id"] + first["key"].removeprefix(first["id"])}

    assert hall.hand_in(spliced, "a", 0, 2, -1, -1).status_code == 404
    assert hall.hand_in(second | {"key": second["id"]}, "a", 0, 2, -1, -1).status_code == 404
    assert hall.hand_in(second | {"key": first["key"]}, "a", 0, 2, -1, -1).json()["code"] == "wrong_players"
    hall.score_the_round()
    hall.do("next-round")
    assert hall.hand_in(first, "a", 0, 2, -1, -1).json()["code"] == "round_closed"


def test_a_sheet_takes_only_so_many_phones(start_hall):
    hall = start_hall(3)
    sheet = hall.sheet()
    for phone in "abcdefghijklmnopqrstuvwxyz"[:MAX_PHONES]:
        hall.hand_in(sheet, phone, 0, 2, -1, -1)

    assert hall.hand_in(sheet, "z", 0, 2, -1, -1).json()["code"] == "too_many_phones"
    assert hall.record(sheet, 2, -1, -1)["state"] == "done"
