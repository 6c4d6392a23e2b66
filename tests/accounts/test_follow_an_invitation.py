import re
from urllib.parse import parse_qs, urlencode, urlsplit

import pytest

pytestmark = pytest.mark.django_db

INVITATION = "/r/123456/?from=wechat&x=1"
NEXT = "?" + urlencode({"next": INVITATION})
TYPED = {"username": "张三", "password": "bomb-and-rocket"}


def destinations(page):
    """The `next` of each link to an account page."""
    return {parse_qs(urlsplit(link).query)["next"][0] for link in re.findall(r'href="(/accounts/[^"]*)"', page.text)}


def test_it_survives_sign_up_and_the_recovery_code(client):
    page = client.post("/accounts/signup/" + NEXT, TYPED, follow=True)
    assert 'href="/r/123456/?from=wechat&amp;x=1"' in page.text


def test_it_survives_logging_in(client, member):
    assert client.post("/accounts/login/" + NEXT, TYPED).url == INVITATION


@pytest.mark.parametrize("form", ["signup", "login", "recover"])
def test_it_survives_errors_and_switching_between_forms(client, form):
    assert destinations(client.get(f"/accounts/{form}/{NEXT}")) == {INVITATION}
    assert destinations(client.post(f"/accounts/{form}/{NEXT}", {"username": "x"})) == {INVITATION}


def test_it_survives_a_change_of_display_name(client, guest):
    client.force_login(guest)
    assert client.post("/accounts/profile/" + NEXT, {"display_name": "小明"}).url == INVITATION


def test_a_member_goes_straight_on(client, member):
    client.force_login(member)
    assert client.get("/accounts/signup/" + NEXT).url == INVITATION


def test_the_menu_leads_back_to_the_page_it_was_on(client):
    assert destinations(client.get("/no-such-page/?a=1&b=2")) == {"/no-such-page/?a=1&b=2"}


@pytest.mark.parametrize("elsewhere", ["https://example.com/", "//example.com", "/\\example.com", "javascript:f()"])
def test_it_never_leads_to_another_site(client, member, elsewhere):
    assert client.post("/accounts/login/?" + urlencode({"next": elsewhere}), TYPED).url == "/"
