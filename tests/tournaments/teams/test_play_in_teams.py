import csv
from io import BytesIO

import openpyxl
import pytest

from accounts.clubs.services.members import add_member, leave
from accounts.services.merging import merge_guest
from tests.tournaments.teams.helpers import add_team, ids, lineups, members, split_into_teams
from tests.tournaments.views.reading import page, text_of
from tournaments.services import opening
from tournaments.services.schedule import Outdated, relocked

ROSTER = "部门,姓名\n财务部,刘洋\n,陈静\n研发部,王芳\n,张伟\n食堂,李娜"


def test_teams_are_kept_apart_and_ranked_on_every_page_and_export(plan_night, browse):
    night = plan_night(9)
    split_into_teams(night)
    night.check_in(*night.players)
    night.wait(night.LEAD)
    final, teams, scores = night.play_to_the_end(), members(night), night.scores()
    assert all(
        len(table & team) == 1 for number in (1, 2) for table in lineups(night, number) for team in teams.values()
    )
    ranked = [(team["rank"], team["name"], team["score"]) for team in final["team_standings"]]
    assert {name: score for _, name, score in ranked} == {name: sum(map(scores.get, teams[name])) for name in teams}
    assert [(rank, score) for rank, _, score in ranked] == list(
        enumerate(sorted((s for *_, s in ranked), reverse=True), 1)
    )

    client, winner = browse(night.players[0]), ranked[0][1]
    assert "Your team: 红队" in text_of(client.get(page(night)))
    for route in ("", "teams/", "results/", "standings/?show=teams"):
        assert f"1 {winner}" in text_of(client.get(page(night, route)))
    assert f"1. {winner}" in text_of(client.get(page(night, "standings/")))
    sheet = openpyxl.load_workbook(BytesIO(client.get(page(night, "export.xlsx")).content))["Team standings"]
    assert [row[:3] for row in sheet.iter_rows(min_row=2, values_only=True)] == ranked
    rows = csv.DictReader(client.get(page(night, "export.csv")).text.splitlines())
    assert {(int(row["Team’s rank"]), row["Team"], int(row["Team’s score"])) for row in rows} == set(ranked)

    best_two = night.do("teams/scoring", best=2)["results"]
    expected = {name: sum(sorted(map(scores.get, teams[name]))[1:]) for name in teams}
    assert {team["name"]: team["score"] for team in best_two} == expected


@pytest.mark.parametrize("terms", [{"format": "knockout"}, {"format": "duplicate"}, {"venue": "cards"}])
def test_team_mates_and_marked_people_are_apart_in_every_format(plan_night, terms):
    night = plan_night(9, **terms)
    groups = [night.players[:3], night.players[3:6], night.players[6:]]
    add_team(night, "红队", groups[0]), add_team(night, "蓝队", groups[1])
    assert night.post("apart", users=ids(groups[2])).status_code == 201
    night.check_in(*night.players)
    night.rule("start")
    assert [[len(table.intersection(ids(group))) for group in groups] for table in lineups(night)] == [[1, 1, 1]] * 3


def test_a_round_that_was_being_paired_is_paired_again_after_a_change(plan_night):
    night = plan_night(3)
    for change in (
        lambda: add_team(night, "红队", night.players),
        lambda: night.post("apart", users=ids(night.players)),
    ):
        seen = night.row
        opening.draw(seen)
        change()
        with pytest.raises(Outdated), relocked(seen):
            pass


def test_a_team_enters_its_members_as_far_as_there_is_room(plan_night):
    night = plan_night(4, max_players=3)
    add_team(night, "红队", night.players)
    assert [night.status_of(player) for player in night.players] == ["registered"] * 3 + ["waiting"]


def test_the_same_team_again_changes_nothing(plan_night):
    night = plan_night(2)
    assert add_team(night, "红队", night.players) == add_team(night, " 红队 ", night.players[::-1])
    assert [line["text"].split(". ")[1] for line in night.get("log")["results"]] == ["Added: 红队"]


def test_a_refused_team_leaves_nothing_behind(plan_night, make_user):
    night = plan_night(3)
    first, second, barred = night.players
    barred.is_active = False
    barred.save()
    add_team(night, "A队", [first])
    for name, users, code in [
        ("ａ 队", [second], "team_name_taken"),
        ("蓝队", [second, first], "already_in_a_team"),
        ("蓝队", [second, make_user()], "player_not_a_member"),
        ("蓝队", [barred], "player_barred"),
        ("\u200b", [second], "invalid_team_name"),
        ("长" * 33, [second], "text_too_long"),
    ]:
        assert night.refusal("teams", name=name, users=ids(users)) == code
    assert (members(night), night.row.entries.count()) == ({"A队": {str(first.pk)}}, 1)


def test_a_team_can_be_changed_and_removed(plan_night):
    night = plan_night(4)
    red, blue = split_into_teams(night, 2)
    assert night.refusal(f"teams/{red['id']}/change", name="蓝队") == "team_name_taken"
    night.do(f"teams/{red['id']}/change", name="猛虎队", users=ids(night.players[1:3]), move=True)
    assert members(night) == {"猛虎队": set(ids(night.players[1:3])), "蓝队": set(ids(night.players[3:]))}
    assert [night.post(f"teams/{blue['id']}/remove").status_code for _ in range(2)] == [204, 204]
    assert (list(members(night)), night.row.entries.count()) == (["猛虎队"], 4)
    assert night.refusal(f"teams/{blue['id']}/change", name="蓝队") == "no_such_team"


def test_an_organiser_imports_a_roster_and_comes_back_to_make_its_teams(plan_night, browse):
    night = plan_night(venue="cards")
    client, here = browse(night.organiser), page(night, "teams/roster/")
    preview = client.post(f"/clubs/{night.club.pk}/roster/?next={here}", {"text": ROSTER}, follow=True)
    assert "财务部 2 研发部 2 食堂 1" in text_of(preview)
    assert f'name="next" value="{here}"' in preview.text
    assert "财务部 2刘洋 · 陈静" in text_of(client.post(preview.request["PATH_INFO"], {"next": here}, follow=True))
    assert "Nobody was added" in text_of(client.post(here, {"names": "食堂", "only_entered": "on"}, follow=True))
    assert "2 teams were taken" in text_of(client.post(here, {"names": ["财务部", "研发部"]}, follow=True))
    assert night.get()["entry_counts"]["checked_in"] == 4
    assert [team["name"] for team in night.get("teams/roster")["results"]] == ["食堂"]
    assert [len(team["members"]) for team in night.do("teams/roster")["results"]] == [2, 2, 1]
    assert "The teams differ in size" in text_of(client.get(page(night, "teams/")))


def test_an_organiser_makes_a_team_by_hand_and_keeps_a_couple_apart(plan_night, browse):
    night = plan_night(3)
    client, couple = browse(night.organiser), ids(night.players[:2])
    refused = client.post(page(night, "teams/new/"), {"name": "长" * 33, "users": couple})
    assert refused.text.count(" checked>") == 2
    client.post(page(night, "teams/new/"), {"name": "红队", "users": couple})
    assert members(night) == {"红队": set(couple)}
    assert "its best 2" in text_of(client.post(page(night, "teams/"), {"best": "２"}, follow=True))

    assert "Choose from 2 to 20 people" in text_of(client.post(page(night, "apart/"), {"users": couple[:1]}))
    client.post(page(night, "apart/"), {"users": couple}), client.post(page(night, "apart/"), {"users": couple})
    (group,) = night.get("apart")["results"]
    assert [user["id"] for user in group["users"]] == couple
    client.post(page(night, f"apart/{group['id']}/"))
    assert night.get("apart")["results"] == []


def test_a_guest_who_logs_in_stays_in_their_team(plan_night, make_user):
    night, guest = plan_night(1), make_user(is_guest=True)
    add_member(night.club, guest)
    night.club.memberships.filter(user=guest).update(team="红队")
    add_team(night, "红队", [guest])
    merge_guest(guest, account := night.players[0])
    assert members(night) == {"红队": {str(account.pk)}}
    assert night.club.memberships.get(user=account).team == "红队"
    assert night.client(account).get("/api/v1/me/export/").json()["teams"] == [{"tournament": night.id, "name": "红队"}]


def test_next_week_has_the_same_teams_and_marks_but_no_entries(plan_night):
    night = plan_night(7, weekly=True, venue="cards")
    *staying, leaver = night.players
    add_team(night, "红队", staying[:3]), add_team(night, "蓝队", [*staying[3:], leaver])
    night.post("apart", users=ids(staying[2:4]))
    leave(night.club, leaver)
    night.do("start")
    night.id = night.get()["following"]
    assert members(night) == {"红队": set(ids(staying[:3])), "蓝队": set(ids(staying[3:]))}
    assert night.get("entries")["results"] == []
    night.post("apart", users=ids(staying[:2]))
    assert [len(group["users"]) for group in night.get("apart")["results"]] == [2, 2]
