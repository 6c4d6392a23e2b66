import pytest
from asgiref.sync import async_to_sync

pytestmark = pytest.mark.django_db


def test_a_page_is_chinese_whatever_the_browser_asks_for(client):
    assert "<h1>登录</h1>" in client.get("/accounts/login/", HTTP_ACCEPT_LANGUAGE="en-US").text


def test_the_switch_makes_it_english(client):
    page = client.post("/language/", {"language": "en", "next": "/accounts/login/"}, follow=True)
    assert "<h1>Log in</h1>" in page.text


@pytest.mark.parametrize(
    ("header", "cookie", "message"),
    [
        ("", "", "请先登录。"),
        ("fr", "", "请先登录。"),
        ("zh-TW,en;q=0.5", "", "请先登录。"),
        ("en-US,zh;q=0.5", "", "Please log in first."),
        ("en", "zh-hans", "请先登录。"),
        ("zh-CN", "en", "Please log in first."),
    ],
)
def test_the_api_follows_the_cookie_then_the_header(client, async_client, header, cookie, message):
    client.cookies["django_language"] = async_client.cookies["django_language"] = cookie
    for post in (client.post, async_to_sync(async_client.post)):
        assert post("/api/v1/auth/ticket/", headers={"Accept-Language": header}).json()["message"] == message


@pytest.mark.parametrize(
    ("refused_at", "page"),
    [("/chat/mute/", "/chat/"), ("/accounts/logout/", "/"), ("/accounts/password/", "/accounts/password/")],
)
def test_the_switch_on_a_refused_form_leads_to_a_page(client, make_user, refused_at, page):
    client.force_login(make_user(password="three kings"))
    shown = client.post("/language/", {"language": "en", "next": refused_at}, follow=True)
    assert (shown.status_code, shown.request["PATH_INFO"]) == (200, page)
