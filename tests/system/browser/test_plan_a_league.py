"""The form for a tournament shows only what applies."""

from datetime import datetime, timedelta

from playwright.sync_api import expect


def test_an_organiser_plans_a_weekly_league_with_a_final(phone, server):
    organiser, page = server.register(), phone.page
    club = organiser.post("clubs/", name="联赛俱乐部")["id"]
    phone.log_in_as(organiser)
    page.goto(f"/clubs/{club}/tournaments/new/")
    page.get_by_label("比赛名称").fill("冬季联赛")
    page.get_by_label("轮数", exact=True).fill("2")
    phone.tap("复式赛", "radio")
    phone.tap("线下赛", "radio")  # which cannot be a duplicate
    for section in ("加打决赛", "每轮限时和联赛日期"):
        page.get_by_text(section, exact=True).tap()
    page.locator("[name=final_stage][value=knockout]").check()
    page.get_by_label("晋级人数").fill("-5")  # which must not stop the form once it is hidden
    phone.tap("决赛桌", "radio")
    expect(page.get_by_label("晋级人数")).to_be_hidden()
    phone.tap("每周一轮")
    expect(page.locator(".round-dates input:visible")).to_have_count(2)
    page.locator(".round-dates").scroll_into_view_if_needed()
    phone.screenshot("plan-a-league")
    phone.tap("创建比赛")

    expect(page.locator(".sittings li")).to_have_count(3)
    (made,) = organiser.get(f"tournaments/?club={club}")["results"]
    start, *later = map(datetime.fromisoformat, [made["starts_at"], *made["round_dates"]])
    assert (made["venue"], made["format"], made["final_stage"]) == ("cards", "swiss", "table")
    assert [date - start for date in later] == [timedelta(weeks=1), timedelta(weeks=2)]
