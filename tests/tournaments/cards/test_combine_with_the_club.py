"""Real cards together with finals, teams, the season, and accounts that merge or go."""

from datetime import timedelta
from io import BytesIO

import openpyxl
from django.utils import timezone

from accounts.clubs.models import Club
from accounts.clubs.services.members import leave
from accounts.models import User
from accounts.services import deletion
from accounts.services.merging import merge_guest
from tests.tournaments.teams.helpers import add_team, ids, lineups, members, split_into_teams
from tests.tournaments.views.reading import page, text_of


def season_of(night):
    lines = night.client().get(f"/api/v1/clubs/{night.club.pk}/season/").json()["results"]
    return {line["user"]["id"]: (line["points"], line["wins"], line["hands"]) for line in lines}


def walk_in(hall, name):
    return hall.post("walk-ins", name=name).json()["user"]["id"]


def test_each_round_counts_in_the_season_in_which_it_was_played(start_hall):
    hall = start_hall(4)
    seated = [player["id"] for player in hall.sheet()["players"]]
    assert season_of(hall.night) == {}
    hall.record(hall.sheet(), 10, 1, -11)
    hall.night.rule("correct-score", user=seated[1], amount=-3)
    assert season_of(hall.night) == dict(zip(seated, [(10, 1, 1), (-2, 1, 1), (-11, 0, 1)], strict=True))

    hall.night.wait(2 * 24 * 3600)
    hall.do("next-round")
    hall.record(hall.sheet(), -4, 2, 2)
    assert {user: points for user, (points, *_) in season_of(hall.night).items()} == hall.night.scores()
    Club.objects.update(season_start=timezone.localdate() - timedelta(days=1))
    assert sorted(season_of(hall.night).values()) == [(-4, 0, 1), (2, 1, 1), (2, 1, 1)]


def test_a_walk_in_who_has_not_played_takes_nobodys_place_in_the_final(start_hall):
    hall = start_hall(6, final_stage="table")
    late = walk_in(hall, "迟到")
    hall.score_the_round()
    hall.do("end-early", play_final=True)
    hall.do("next-round")
    assert late not in lineups(hall.night, 2)[0]


def test_undoing_a_cut_does_not_bring_back_somebody_who_has_left_the_club(start_hall):
    hall = start_hall(6, format="knockout")
    hall.score_the_round()
    hall.do("next-round")
    leaver = User.objects.get(pk=hall.get()["standings"][-1]["user"]["id"])
    leave(hall.night.club, leaver)
    hall.do("undo-round")
    counts = hall.get()["entry_counts"]
    assert (hall.night.status_of(leaver), counts["checked_in"]) == ("withdrawn", 5)


def test_a_players_page_lists_a_bye_in_its_turn(start_hall, browse):
    hall = start_hall(4)
    (spare,) = hall.get("rounds/1")["byes"]
    hall.score_the_round()
    hall.do("next-round")
    hall.score_the_round()
    assert "1 Bye 0 2 1" in text_of(browse(hall.organiser).get(page(hall, f"standings/{spare['id']}/")))


def test_a_walk_in_joins_a_team_at_the_desk(plan_hall, browse):
    hall = plan_hall(3)
    team = add_team(hall.night, "红队", [])
    browse(hall.organiser).post(page(hall, "cards/players/"), {"name": "路人", "team_id": team["id"]})
    assert members(hall.night) == {"红队": {str(User.objects.get(display_name="路人").pk)}}


def test_the_workbook_has_each_tables_round_and_no_hands(start_hall, browse):
    hall = start_hall(3)
    hall.record(hall.sheet(), 6, -2, -4)
    workbook = openpyxl.load_workbook(BytesIO(browse(hall.organiser).get(page(hall, "export.xlsx")).content))
    heading, *rows = workbook["Table by table"].values
    assert heading == ("Round", "Table", "Name", "Username", "Score")
    assert [row[-1] for row in rows] == [6, -2, -4]


def test_a_name_from_the_roster_takes_its_seat_scores_team_and_mark_to_an_account(plan_hall, make_user):
    hall, account = plan_hall(5), make_user()
    night, guest = hall.night, User.objects.get(pk=walk_in(hall, "路人"))
    add_team(night, "红队", [guest])
    night.post("apart", users=ids([guest, night.players[0]]))
    hall.do("start")
    hall.score_the_round()
    score = night.scores()[str(guest.pk)]
    merge_guest(guest, account, merge_slip_account=True)
    assert night.scores()[str(account.pk)] == hall.get()["team_standings"][0]["score"] == score
    assert str(account.pk) in set.union(*lineups(night))
    assert str(account.pk) in {user["id"] for user in night.get("apart")["results"][0]["users"]}


def test_a_deleted_account_leaves_its_scores_and_its_teams_but_not_its_name(plan_hall, browse):
    hall = plan_hall(6)
    night, (gone, partner, *_) = hall.night, hall.night.players
    split_into_teams(night)
    night.post("apart", users=ids([gone, partner]))
    hall.do("start")
    hall.score_the_round()
    name, before = gone.display_name, [team["score"] for team in hall.get()["team_standings"]]
    deletion.delete(gone)
    hall.do("next-round")
    assert [team["score"] for team in hall.get()["team_standings"]] == before
    assert str(gone.pk) not in set.union(*lineups(night, 2))
    for route in ("", "cards/?round=1", "cards/print/?round=1", "teams/", "apart/", "export.csv"):
        assert name not in browse(hall.organiser).get(page(hall, route)).text
