"""A live page on a bad link, and the forms that have game tabs and a folded part."""

from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect


@pytest.fixture(scope="module")
def organiser(server):
    return server.register()


@pytest.fixture(scope="module")
def club(organiser):
    return organiser.post("clubs/", name="周五牌友会")["id"]


@pytest.fixture
def tournament(organiser, club):
    starts_at = (datetime.now(UTC) + timedelta(minutes=20)).isoformat()
    return organiser.post("tournaments/", club=club, name="周五夜场", rules={"game": "classic"}, starts_at=starts_at)[
        "id"
    ]


@pytest.fixture
def page(phone, organiser):
    phone.log_in_as(organiser)
    return phone.page


def is_poll(request):
    return "x-shown" in request.headers


def test_the_desk_says_when_it_is_offline_and_catches_up(phone, page, organiser, tournament):
    page.goto(f"/tournaments/{tournament}/desk/")
    notice = page.locator("#offline")
    expect(notice).to_be_hidden()
    with phone.excusing(""):
        page.route("**/desk/", lambda route: route.abort())  # the Wi-Fi is up, but leads nowhere
        page.evaluate("dispatchEvent(new Event('online'))")
        expect(notice).to_contain_text("连不上服务器")
        phone.screenshot("desk-offline")
        organiser.post(f"tournaments/{tournament}/check-in/")
        page.unroute("**/desk/")
        with page.expect_response(lambda response: is_poll(response.request) and response.status == 200) as answer:
            page.evaluate("dispatchEvent(new Event('online'))")
        expect(notice).to_be_hidden()
    assert answer.value.headers["content-encoding"] == "gzip"  # it came by the short way


def test_a_page_has_one_poll_in_flight_and_none_while_hidden(page, tournament):
    page.clock.install()
    page.goto(f"/tournaments/{tournament}/standings/")
    page.evaluate("""() => {
      window.polls = 0;
      document.addEventListener("htmx:beforeSend", (event) => { polls += event.detail.elt.id === "live" });
      Object.defineProperty(document, "hidden", { value: true, configurable: true });
    }""")
    page.route("**/standings/", lambda route: None)  # a server that is slow to answer
    page.clock.run_for(30_000)
    assert page.evaluate("polls") == 0
    page.evaluate("delete document.hidden; document.dispatchEvent(new Event('visibilitychange'))")
    page.clock.run_for(30_000)
    assert page.evaluate("polls") == 1


@pytest.mark.parametrize("address", ["/new/", "/clubs/{}/tables/new/", "/clubs/{}/tournaments/new/"])
def test_a_bad_value_that_is_folded_away_is_shown(phone, page, club, address):
    page.goto(address.format(club))
    phone.tap("楚雄大斗地主", "link")
    expect(page.locator("#game-tabs [aria-current]")).to_have_text("楚雄大斗地主")
    for required in page.locator("input[type=text][required]").all():
        required.fill("周五夜场")
    page.get_by_text("高级选项").tap()
    number = page.locator("details", has_text="高级选项").locator("input[type=number]").first
    number.fill("-5")
    page.get_by_text("高级选项").tap()
    page.locator(".pinned button").tap()
    expect(number).to_be_focused()


@pytest.mark.parametrize("address", ["/new/", "/clubs/{}/house-rules/", "/tournaments/{1}/settings/"])
def test_what_was_typed_under_a_game_tab_is_there_on_coming_back(phone, page, club, tournament, address):
    page.goto(address.format(club, tournament))
    stake, current = page.locator("[name=stake]"), page.locator("#game-tabs [aria-current]")
    first = current.inner_text()
    stake.fill("7")
    for game in ("楚雄大斗地主", first):
        phone.tap(game, "link")
        expect(current).to_have_text(game)
    expect(stake).to_have_value("7")


def test_a_tournament_keeps_its_name_and_takes_the_game_of_the_last_tab(phone, page, club, organiser):
    page.goto(f"/clubs/{club}/tournaments/new/")
    page.get_by_label("比赛名称").fill("新年杯")
    page.get_by_label("轮数", exact=True).fill("7")
    phone.tap("楚雄大斗地主", "link")
    page.wait_for_url("**/?game=chuxiong")
    phone.screenshot("plan-second-tab")
    page.locator(".pinned button").tap()
    expect(page.get_by_role("heading", name="新年杯")).to_be_visible()
    made = organiser.get(f"tournaments/{page.url.split('/')[-2]}/")
    assert (made["rules"]["game"], made["rounds"]) == ("chuxiong", 7)
