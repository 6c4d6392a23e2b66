import pytest

from accounts.clubs.services.clubs import create_club
from tables.models import Table


@pytest.fixture
def owner(make_user):
    return make_user()


@pytest.fixture
def club(owner):
    return create_club(owner, "周五牌友会", admission="approval")


def test_an_invitation_can_be_read_without_accepting_it(club, api_client, make_user):
    visitor = api_client(make_user())

    shown = visitor.post("/api/v1/clubs/invitation/preview/", {"invite_code": club.invite_code}).json()

    assert (shown["name"], shown["role"], shown["member_count"]) == ("周五牌友会", None, 1)
    assert not {"invite_code", "invite_url", "house_rules"} & set(shown)


def test_an_applicant_sees_that_they_have_applied(club, api_client, make_user):
    visitor, url = api_client(make_user()), f"/api/v1/clubs/{club.pk}/"

    assert [visitor.get(url).json()["applied"], visitor.post(f"{url}join/", {}).json()["applied"]] == [False, True]


def test_staff_see_that_an_applicant_is_a_bot(club, owner, api_client, make_user):
    api_client(make_user(is_bot=True)).post(f"/api/v1/clubs/{club.pk}/join/", {})

    (application,) = api_client(owner).get(f"/api/v1/clubs/{club.pk}/applications/").json()["results"]

    assert application["user"]["is_bot"] is True


def test_a_slip_can_be_read_without_spending_it(club, owner, api_client):
    staff, stranger = api_client(owner), api_client()
    staff.post(f"/api/v1/clubs/{club.pk}/roster/import/", {"text": "张三"})
    slip = {"code": staff.post(f"/api/v1/clubs/{club.pk}/roster/slips/", {}).json()["slips"][0]["code"]}

    assert stranger.post("/api/v1/clubs/slips/preview/", slip).json()["name"] == "张三"
    assert stranger.post("/api/v1/clubs/slips/redeem/", slip).status_code == 200
    assert stranger.post("/api/v1/clubs/slips/preview/", slip).json()["code"] == "slip_used"


def test_house_rules_can_be_set_by_post(club, owner, api_client):
    response = api_client(owner).post(f"/api/v1/clubs/{club.pk}/house-rules/classic/", {"rules": {"stake": 5}})

    assert response.json()["classic"]["rules"]["stake"] == 5


def test_a_player_lists_the_tournaments_that_they_have_entered(plan_night):
    night = plan_night(players=1)
    night.create(name="另一场")
    night.do("register", night.players[0])

    def listed(query):
        return night.client(night.players[0]).get(f"/api/v1/tournaments/{query}").json()["results"]

    assert [tournament["id"] for tournament in listed("?entered=true")] == [night.id]
    assert len(listed("")) == 2


def test_a_round_shows_who_sits_where_and_who_has_a_bye(start_night):
    night = start_night(7)

    seating = night.get("rounds/1")

    seated = [seat["user"] for table in seating["tables"] for seat in table["seats"]]
    assert [table["id"] for table in seating["tables"]] == night.tables()
    assert sorted([*seated, seating["byes"][0]["id"]]) == sorted(str(player.pk) for player in night.players)
    assert night.client().get(night.url("rounds/2")).json()["code"] == "no_such_round"


def test_a_tournaments_tables_are_rated(start_night):
    night = start_night(6)

    assert [table.rated for table in Table.objects.all()] == [True, True]
    assert night.client().get(f"/api/v1/tables/{night.tables()[0]}/").json()["rated"]
