import pytest
from django.test import Client

from accounts.models import User
from tests.support.wechat import APPS, BROWSER, WeChat


@pytest.fixture(autouse=True)
def wechat(settings):
    with WeChat() as stand_in:
        settings.DIZHU_WECHAT_APPS, settings.DIZHU_WECHAT_STAND_IN = dict(APPS), stand_in.url
        yield stand_in


@pytest.fixture
def send_code(wechat, api_client):
    def send(app="mini_program", person=None, *, by=None, to="auth/wechat/", **more):
        return (by or api_client()).post(f"/api/v1/{to}", {"app": app, "code": wechat.code(app, person), **more})

    return send


@pytest.fixture
def account_of(send_code):
    """Logs in over the API, and returns the account that was opened."""

    def log_in(*arguments, **options):
        response = send_code(*arguments, **options)
        assert response.status_code == 200, response.text
        return User.objects.get(pk=response.json()["user"]["id"])

    return log_in


@pytest.fixture
def phone(db):
    return Client(headers={"User-Agent": BROWSER})


@pytest.fixture
def come_back(wechat):
    """Agrees on the WeChat page that `response` leads to, and follows the way back."""

    def follow(response):
        url = response.get("Location") or response["Refresh"].removeprefix("0; url=")
        assert url.endswith("#wechat_redirect")
        return response.client.get(wechat.agree(url), follow=True)

    return follow
