import pytest

from engine.catalog import GAMES
from tests.tournaments.views.reading import page, poll, text_of
from tournaments.formats.catalog import FORMATS

CALL = "/tournaments/call/"


def test_a_player_registers_waits_and_moves_up(plan_night, browse):
    night = plan_night(4, max_players=3)
    *early, last = map(browse, night.players)
    for client in early:
        assert "You are registered" in text_of(client.post(page(night, "register/"), follow=True))
    assert "number 1 on the waiting list" in text_of(last.post(page(night, "register/"), follow=True))
    assert "Withdraw from this tournament?" in text_of(early[0].get(page(night, "withdraw/")))
    assert night.status_of(night.players[0]) == "registered"
    assert "You have withdrawn" in text_of(early[0].post(page(night, "withdraw/"), follow=True))
    assert "You are checked in" in text_of(last.post(page(night, "check-in/"), follow=True))


def test_check_in_is_offered_only_once_it_is_open(plan_night, browse):
    night = plan_night(1, starts_at="2035-01-05T20:00")
    client = browse(night.players[0])
    assert "check-in/" not in client.get(page(night)).text
    assert "Check-in opens half an hour" in text_of(client.post(page(night, "check-in/"), follow=True))


def test_a_player_who_withdrew_is_offered_a_return(start_night, browse):
    night = start_night(3)
    client = browse(night.players[0])
    assert "Come back" in text_of(client.post(page(night, "withdraw/"), follow=True))
    assert client.get(CALL).text == ""
    assert "You are checked in" in text_of(client.post(page(night, "check-in/"), follow=True))


def test_a_cancelled_tournament_says_why_and_leads_to_next_week(plan_night, browse):
    night = plan_night(1, weekly=True)
    night.wait(night.LEAD)
    response = browse(night.players[0]).get(page(night))
    assert "Cancelled: 0 checked in, and at least 3 were needed." in text_of(response)
    assert night.row.following.get_absolute_url() in response.text


@pytest.mark.parametrize("route", ["standings/", "teams/", "desk/", "export.csv", "export.xlsx", "calendar.ics"])
def test_a_clubs_tournament_is_closed_to_anonymous_visitors_and_non_members(plan_night, browse, make_user, route):
    night = plan_night()
    assert browse().get(page(night, route)).url == f"/accounts/login/?next={page(night, route)}"
    assert browse(make_user(is_staff=True)).get(page(night, route)).url == night.club.get_absolute_url()


def test_a_poll_sends_the_live_part_only_when_it_has_changed(plan_night, browse):
    night = plan_night(1)
    client = browse(night.organiser)
    opened = client.get(page(night))
    assert poll(client, opened).status_code == 204
    night.check_in(*night.players)
    fresh = poll(client, opened)
    assert "1 registered, 1 checked in" in text_of(fresh)
    assert "<html" not in fresh.text
    client.logout()
    assert poll(client, fresh).headers["HX-Refresh"] == "true"


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("event_format", FORMATS)
def test_the_page_follows_every_format_and_game_to_the_end(start_night, browse, event_format, game):
    night = start_night(4, format=event_format, rules={"game": game}, rounds=1)
    client = browse(night.players[0])
    running = text_of(client.get(page(night)))
    assert "Provisional standings" in running
    assert all(tie_break["text"] in running for tie_break in night.get()["tie_breaks"])
    winner = night.play_to_the_end()["standings"][0]["user"]["display_name"]
    assert f"{winner} wins Final standings" in text_of(client.get(page(night) + "?round=nonsense"))


def test_a_seated_player_is_called_from_any_page_in_three_queries(start_night, browse, django_assert_num_queries):
    night = start_night(3)
    client, table = browse(night.players[0]), f"/t/{night.tables()[0]}/"
    for address in ("/", "/rules/", "/no-such-page/", page(night, "standings/")):
        assert f'hx-get="{CALL}"' in client.get(address).text
    with django_assert_num_queries(3):  # the session, the user and the seat
        assert f'href="{table}"' in client.get(CALL).text
    assert client.get(CALL, headers={"HX-Current-URL": f"http://testserver{table}"}).text == ""
    assert browse(night.organiser).get(CALL).text == ""


def test_the_tournaments_page_goes_to_each_table_once(start_night, browse):
    night = start_night(3)
    client = browse(night.players[0])
    assert "HX-Redirect" not in client.get(CALL, {"follow": "/tournaments/another/"}).headers
    for _ in range(2):
        assert client.get(CALL, {"follow": page(night)}).headers["HX-Redirect"] == f"/t/{night.tables()[0]}/"
        assert "Go to your table" in text_of(client.get(CALL, {"follow": page(night)}))
        night.play_round()
    assert client.get(CALL, {"follow": page(night)}).text == ""


def test_an_anonymous_visitor_is_never_polled_for(db, browse):
    assert CALL not in browse().get("/").text
    assert browse().get(CALL).status_code == 286
