from accounts.clubs.models import Membership
from tests.tournaments.cards.conftest import by_user


def ids(sheet):
    return [player["id"] for player in sheet["players"]]


def test_two_players_change_tables_and_the_sheets_keep_working(start_hall):
    hall = start_hall(6)
    first, second = hall.sheets()
    (a, b, c), (d, e, f) = ids(first), ids(second)

    assert hall.do("swap", one=a, other=f)["kind"] == "swapped"

    assert [ids(sheet) for sheet in hall.sheets()] == [[f, b, c], [d, e, a]]
    assert [seat["user"] for seat in hall.get("rounds/1")["tables"][0]["seats"]] == [f, b, c]
    assert hall.sheet()["key"] == first["key"]
    assert hall.refusal("results", **hall.body(first, 2, -1, -1)) == (400, "wrong_players")


def test_an_absent_player_who_gives_their_seat_to_the_spare_gets_no_bye(start_hall):
    hall = start_hall(4)
    absent, (spare,) = ids(hall.sheet())[0], hall.get("rounds/1")["byes"]
    hall.night.rule("withdraw-player", user=absent)

    hall.do("swap", one=absent, other=spare["id"])

    assert (ids(hall.sheet())[0], hall.get("rounds/1")["byes"]) == (spare["id"], [])
    assert absent not in hall.night.scores()


def test_a_walk_in_can_take_a_seat_at_once_or_play_from_the_next_round(start_hall):
    hall = start_hall(3)
    early, late = (hall.post("walk-ins", name=name).json()["user"]["id"] for name in ("张三", "李四"))
    resting = ids(hall.sheet())[1]

    hall.do("swap", one=early, other=resting)
    sheet = hall.record(hall.sheet(), -1, 2, -1)
    assert hall.night.scores() == by_user(sheet, -1, 2, -1)
    hall.do("next-round")

    assert {early, late, resting} <= {*ids(hall.sheet()), *(user["id"] for user in hall.get("rounds/2")["byes"])}


def test_swaps_that_make_no_sense_are_refused(start_hall):
    hall = start_hall(6)
    first, second = hall.sheets()
    one, other, stranger = ids(first)[0], ids(second)[0], str(hall.night.add_member().pk)

    assert hall.refusal("swap", one=one, other=one) == (400, "nothing_to_swap")
    assert hall.refusal("swap", one=one, other=stranger) == (400, "not_in_the_round")
    hall.hand_in(second, "a", 0, 2, -1, -1)
    assert hall.refusal("swap", one=one, other=other) == (409, "already_scored")
    assert hall.refusal("undo-round") == (409, "already_scored")
    assert [ids(sheet) for sheet in hall.sheets()] == [ids(first), ids(second)]


def test_undoing_round_one_lets_a_knockout_take_a_latecomer_and_voids_its_sheets(start_hall):
    hall = start_hall(5, format="knockout")
    old, members = hall.sheet(), Membership.objects.count()
    assert hall.refusal("walk-ins", name="张三") == (409, "entry_closed")
    assert Membership.objects.count() == members

    hall.do("undo-round")
    assert hall.refusal("undo-round") == (409, "not_playing")
    assert hall.post("walk-ins", name="张三").status_code == 201
    hall.do("start")

    assert len(hall.sheets()) == 2
    assert hall.hand_in(old, "a", 0, 2, -1, -1).json()["code"] == "no_such_sheet"


def test_a_correction_changes_a_knockouts_cut_only_if_the_round_after_it_is_undone(start_hall):
    hall = start_hall(6, format="knockout")
    hall.score_the_round()
    first = hall.sheet(1)
    wronged = ids(first)[2]
    hall.do("next-round")

    hall.record(first, -10, -10, 20)
    assert wronged not in ids(hall.sheet())
    assert hall.refusal("undo-round", round=1) == (409, "round_changed")
    hall.do("undo-round", round=2)
    hall.do("next-round")

    assert wronged in ids(hall.sheet())
    assert ids(first)[0] not in ids(hall.sheet())


def test_a_walk_in_with_a_members_name_needs_a_remark_of_their_own(plan_hall):
    hall = plan_hall(0)
    assert hall.post("walk-ins", name="张伟").status_code == 201

    assert hall.refusal("walk-ins", name="张　伟") == (400, "namesake")
    assert hall.post("walk-ins", name="张伟", note="财务部").status_code == 201
    assert hall.refusal("walk-ins", name="张伟", note="财务部") == (400, "namesake")
    assert hall.get()["entry_counts"]["checked_in"] == 2


def test_members_are_entered_together_and_once_or_not_at_all(plan_hall, make_user):
    hall = plan_hall(0)
    users = [str(hall.night.add_member().pk) for _ in range(7)]

    assert hall.refusal("enter-players", users=[*users, str(make_user().pk)]) == (400, "player_not_a_member")
    assert hall.get("entries")["results"] == []
    for _ in range(2):
        assert [entry["status"] for entry in hall.do("enter-players", users=users)["results"]] == ["checked_in"] * 7
    assert len(hall.get("log")["results"]) == 7
