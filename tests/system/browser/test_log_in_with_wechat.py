"""A real server and browser, with a stand-in for WeChat. Its address is also the other origin that calls the API."""

from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from playwright.sync_api import expect

from tests.support.servers import PASSWORD, PLAIN_HTTP, Server, eventually
from tests.support.wechat import BROWSER, Person, WeChat

CALL_THE_API = """async (site) => {
  const post = (path, headers, credentials) => fetch(`${site}/api/v1/${path}`, {
    method: "POST", body: "{}", credentials, headers: { "Content-Type": "application/json", ...headers },
  }).then((answer) => answer.json(), () => "blocked");
  const opens = (query) => new Promise((resolve) => {
    const socket = new WebSocket(`${site.replace("http", "ws")}/ws/v1/me/${query}`);
    [socket.onopen, socket.onerror] = [() => resolve(true), () => resolve(false)];
  });
  const { token } = await post("auth/guest/", { "Idempotency-Key": "a-random-key-for-this-guest" });
  const { ticket } = await post("auth/ticket/", { Authorization: `Bearer ${token}` });
  return [await opens(`?ticket=${ticket}`), await opens(""), await post("auth/ticket/", {}, "include")];
}"""


@pytest.fixture(scope="module")
def wechat():
    with WeChat() as stand_in:
        yield stand_in


@pytest.fixture(scope="module")
def server(wechat, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("wechat"), DIZHU_API_ORIGINS=wechat.url, **wechat.variables) as running:
        yield running
    assert [secret for secret in wechat.secrets if secret in running.output] == []


@pytest.fixture
def phone(new_phone, wechat):
    wechat.person = Person()
    phone = new_phone(user_agent=BROWSER)
    yield phone
    phone.faults = [fault for fault in phone.faults if not fault.startswith(f"request to another origin: {wechat.url}")]


def test_an_invitation_leads_through_wechat_to_the_table(phone, server):
    table = server.register().post("tables/", rules={"game": "classic"}, hands=1)
    phone.page.goto(f"/t/{table['id']}/")
    phone.tap("微信登录", "link")
    phone.tap("Allow", "link")

    phone.table.wait_until_connected()
    assert phone.page.url == f"{server.url}/t/{table['id']}/"


def test_the_content_policy_lets_the_link_form_reach_wechat(phone, server):
    phone.log_in_as(server.register())
    phone.page.goto("/accounts/profile/")
    phone.tap("绑定微信 ›", "link")
    phone.page.get_by_label("当前密码").fill(PASSWORD)
    phone.tap("绑定微信")
    phone.tap("Allow", "link")

    expect(phone.page.get_by_text("微信已绑定")).to_be_visible()


def test_a_listed_origin_gets_in_by_a_token_and_not_by_the_cookie(phone, server, wechat):
    phone.log_in_as(server.register())
    phone.page.goto("/accounts/wechat/confirm/")

    with phone.excusing("CORS"), phone.excusing("ERR_FAILED"), phone.excusing("WebSocket"):
        assert phone.page.evaluate(CALL_THE_API, server.url) == [True, False, "blocked"]


def test_pages_are_served_while_log_ins_wait_for_wechat(server, wechat):
    wechat.asked.clear()
    wechat.is_awake.clear()
    with httpx.Client(base_url=server.url, **PLAIN_HTTP) as http, ThreadPoolExecutor(8) as threads:
        waiting = [threads.submit(http.post, "/api/v1/auth/wechat/", json={"code": wechat.code()}) for _ in range(8)]
        eventually(lambda: len(wechat.asked) >= 4)

        assert http.get("/accounts/login/").is_success
        assert len(wechat.asked) == 4
        wechat.is_awake.set()
        assert len({log_in.result().json()["user"]["id"] for log_in in waiting}) == 1
