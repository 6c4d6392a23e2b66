"""What forms.js adds to the server's own guard: a key that survives Back, but only while the answer is missing."""

from playwright.sync_api import expect


def test_a_form_whose_answer_was_lost_is_carried_out_once_after_back(phone):
    owner, page = phone.server.register(), phone.page
    path = f"clubs/{owner.post('clubs/', name='牌友会')['id']}/announcements/"
    phone.log_in_as(owner)

    def announce():
        page.locator("textarea").fill("今晚八点")
        with page.expect_navigation():
            page.locator("form:has(textarea) button").tap()

    def lose_the_answer(route):
        route.fetch(max_redirects=0)
        route.fulfill(body="The link is down", content_type="text/plain")

    page.goto(f"/{path}")
    page.route(f"**/{path}", lose_the_answer, times=1)
    announce()
    expect(page.get_by_text("The link is down")).to_be_visible()
    page.go_back()
    announce()
    assert len(owner.get(path)["results"]) == 1

    announce()
    assert len(owner.get(path)["results"]) == 2
