import pytest

from accounts.clubs.services.clubs import create_club, renew_invitation
from accounts.clubs.services.members import answer_application
from tests.tournaments.teams.helpers import add_team
from tests.tournaments.views.reading import page, text_of


def plan_for(plan_night, admission, players=0, **terms):
    night = plan_night(players, **terms)
    night.club.admission = admission
    night.club.save()
    return night


@pytest.mark.parametrize("admission", ["open", "approval", "invitation"])
def test_the_link_shows_an_outsider_the_event_but_none_of_its_people(plan_night, browse, make_user, admission):
    night = plan_for(plan_night, admission, 2, description="自带水杯\n<b>", place="三楼活动室")
    add_team(night, "猛虎队", night.players)
    secrets = [*(person.display_name for person in [*night.players, night.organiser]), "猛虎队", night.club.invite_code]
    for client in (browse(), browse(make_user(display_name="路人"))):
        shown, preview = client.get(page(night)), client.get(night.url("preview"))
        assert all(fact in text_of(shown) for fact in ("周五夜场", "自带水杯", "三楼活动室", "Players so far: 2"))
        assert (preview.json()["place"], preview.json()["players"]) == ("三楼活动室", 2)
        assert not any(secret in shown.text + preview.text for secret in secrets)
    assert "自带水杯" in text_of(browse(night.players[0]).get(page(night)))


def test_a_stranger_joins_an_open_club_and_enters_with_one_tap(plan_night, browse):
    night = plan_for(plan_night, "open")
    assert "You are checked in" in text_of(browse().post(page(night, "join/"), {"display_name": "路人"}, follow=True))
    assert night.row.entries.get().user.display_name == "路人"


def test_an_applicant_signs_up_and_is_registered_once_approved(plan_night, browse):
    night, client = plan_for(plan_night, "approval"), browse()
    sign_up = f"/accounts/signup/?next={page(night)}"
    assert sign_up in client.get(page(night)).text
    signed_up = client.post(sign_up, {"username": "路人甲", "password": "three kings and a pair"}, follow=True)
    assert page(night) in signed_up.text
    assert "is waiting for an organiser" in text_of(client.post(page(night, "join/"), {"note": "财务部"}, follow=True))
    assert not night.row.entries.exists()
    answer_application(night.club, night.organiser, night.club.applications.get(note="财务部").user_id, approve=True)
    assert "You are registered, but have not checked in yet." in text_of(client.get(page(night)))


def test_an_applicant_who_is_approved_too_late_still_joins_the_club(plan_night, make_user):
    night, outsider = plan_for(plan_night, "approval"), make_user()
    night.do("join", outsider)
    night.rule("cancel")
    answer_application(night.club, night.organiser, outsider.pk, approve=True)
    assert night.get(user=outsider)["entry"] is None


def test_only_an_organisers_link_or_the_code_lets_people_into_a_private_club(plan_night, browse, make_user):
    night = plan_night(1)
    link = page(night, f"join/{night.club.invite_code}/")
    assert link in browse(night.organiser).get(page(night)).text
    assert link not in browse(night.players[0]).get(page(night)).text
    name = {"display_name": "路人"}
    for wrong in ("", "ABCDEFGHJK", create_club(make_user(), "隔壁").invite_code):
        assert browse().post(page(night, "join/"), {**name, "invite_code": wrong}).context["form"].errors
    assert night.club.memberships.count() == 2
    browse().post(link, name)
    browse().post(page(night, "join/"), {**name, "invite_code": f" {night.club.invite_code.lower()} "})
    assert night.row.entries.count() == 2

    renew_invitation(night.club, night.organiser)
    assert "has been replaced" in text_of(browse().post(link, name))
    assert night.row.entries.count() == 2


def test_a_program_joins_as_the_club_allows(plan_night, make_user):
    night, outsider = plan_night(), make_user()
    assert night.refusal("join", outsider) == "invitation_required"
    night.club.admission = "approval"
    night.club.save()
    assert night.do("join", outsider) == {"applied": True, "entry": None}
    assert night.do("join", outsider, invite_code=night.club.invite_code) == {"applied": False, "entry": "checked_in"}


def test_results_are_private_until_published_and_after_that_is_withdrawn(start_night, browse):
    night, stranger = start_night(3, rounds=1), browse()
    winner = night.play_to_the_end()["standings"][0]["user"]

    def places_that_name_the_winner():
        results = page(night, "results/")
        urls = [results, night.url("public-results"), f"/api/v1/sharing/?path={results}"]
        return sum(winner["display_name"] in stranger.get(url, follow=True).text for url in urls)

    assert places_that_name_the_winner() == 0
    assert "Published" in text_of(browse(night.organiser).post(page(night, "results/"), {"publish": ""}, follow=True))
    assert places_that_name_the_winner() == 3
    assert "See the results" in text_of(stranger.get(page(night)))
    assert {stranger.get(page(night, route)).status_code for route in ("standings/", "teams/", "export.csv")} == {302}
    assert night.do("publish", public=False)["results_public"] is False
    assert places_that_name_the_winner() == 0
    assert [line["kind"] for line in night.get("log")["results"]] == ["published", "unpublished"]


def test_certificates_go_to_the_top_teams_and_players_once_it_has_finished(start_night, browse):
    night = start_night(3, rounds=1)
    add_team(night, "猛虎队", night.players), add_team(night, "空队", [])
    assert night.client().get(night.url("certificates")).json()["code"] == "not_finished"
    names = [line["user"]["display_name"] for line in night.play_to_the_end()["standings"]]
    awards = [(each["name"], each["award"]) for each in night.get("certificates")["results"]]
    assert awards == [
        ("猛虎队", "1st place among the teams"),
        *((name, f"{place} place among the players") for name, place in zip(names, ["1st", "2nd", "3rd"], strict=True)),
    ]
    printed = browse(night.organiser, "zh-hans").get(page(night, "certificates/?players=2&teams=0&issuer=公司工会"))
    assert printed.text.count('<article class="certificate') == 2
    assert all(words in printed.text for words in (names[1], "第二名", "公司工会</bdi>", "二〇"))
