import pytest

from accounts.clubs.models import Club
from accounts.clubs.services import clubs
from accounts.common.errors import Missing
from accounts.models import User
from tests.tournaments.views.reading import text_of
from tournaments.models import Tournament


def outcome(night, user, route, **body):
    response = night.client(user).post(f"/api/v1/clubs/{night.club.pk}/{route}/", body)
    return response.json()["code"] if response.status_code >= 400 else "done"


def test_a_closed_club_keeps_its_history_and_begins_nothing(start_night, browse, make_user):
    night = start_night(3, rounds=1, weekly=True)
    club, owner, player, outsider = night.club, night.organiser, night.players[0], make_user()
    outcome(night, owner, "settings", admission="open")
    assert "Reopen the club" in text_of(browse(owner).post(f"/clubs/{club.pk}/close/", follow=True))
    assert outcome(night, owner, "close") == "done"

    assert night.play_to_the_end()["status"] == "finished"
    assert list(Tournament.objects.exclude(id=night.id).values_list("status", flat=True)) == ["cancelled"]
    assert night.client(outsider).get("/api/v1/clubs/findable/").json()["results"] == []
    assert {
        outcome(night, outsider, "join"),
        night.client(outsider).post("/api/v1/clubs/join/", {"invite_code": club.invite_code}).json()["code"],
        outcome(night, player, "tables", rules={"game": "classic"}),
        outcome(night, owner, "roster/import", text="张伟"),
        outcome(night, owner, "announcements", text="再见"),
        outcome(night, owner, f"members/{player.pk}/promote"),
        night.create().json()["code"],
    } == {"club_closed"}

    assert outcome(night, owner, "delete") == "club_has_history"
    assert outcome(night, owner, "leave") == "done"
    assert len(night.get("standings", player)["results"]) == 3
    assert browse(player).get(f"/t/{night.row.rounds.get().tables.get().table_id}/hands/1/").status_code == 200
    shown = text_of(browse(player).get(club.get_absolute_url()))
    assert ("This club has closed" in shown, "周五夜场" in shown, "Open a table" in shown) == (True, True, False)


def test_a_paused_tournament_plays_its_remaining_rounds_once_its_club_has_closed(start_night):
    night = start_night(3, rounds=2, hands_per_round=1)
    night.rule("pause")
    assert outcome(night, night.organiser, "close") == "done"

    assert not night.row.paused
    assert night.play_to_the_end()["status"] == "finished"
    assert night.row.round_number == 2


def test_a_change_that_waited_for_a_deletion_finds_no_club(plan_night):
    night = plan_night()
    clubs.close(night.club, night.organiser)
    clubs.delete(night.club, night.organiser)

    with pytest.raises(Missing):
        clubs.delete(night.club, night.organiser)


def test_a_club_can_be_reopened_or_if_nobody_has_played_there_deleted(plan_night, browse):
    night = plan_night(1)
    owner, address = night.organiser, night.club.get_absolute_url()
    assert outcome(night, owner, "delete") == "club_not_closed"
    assert [outcome(night, owner, route) for route in ("close", "reopen")] == ["done", "done"]
    assert outcome(night, owner, "roster/import", text="张伟") == "done"

    assert "Delete the club" in text_of(browse(owner).post(f"{address}close/", follow=True))
    assert "The club is deleted." in text_of(browse(owner).post(f"{address}delete/", follow=True))
    assert (Club.objects.count(), Tournament.objects.count(), User.objects.count()) == (0, 0, 3)
