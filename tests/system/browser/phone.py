"""One person's browser: its own cookies, a touch screen, and a list of all that went wrong in it."""

import os
import re
from contextlib import contextmanager
from http import HTTPStatus
from urllib.parse import urlsplit

from tests.support import ROOT
from tests.support.servers import PASSWORD
from tests.system.browser.table_page import TablePage

UPRIGHT = {"width": 360, "height": 640}
SIDEWAYS = {"width": 844, "height": 390}
# Animations drawn without a GPU take most of a core, so only the tests that need them turn them on.
HANDSET = {"locale": "zh-CN", "has_touch": True, "is_mobile": True, "reduced_motion": "reduce"}
SCREENSHOTS = ROOT / "screenshots"
PATIENCE_MS = 30_000  # only ends a test that would hang


class Phone:
    def __init__(self, browser, server, *, size=UPRIGHT, **context_options):
        self.server = server
        self.faults = []
        self._excuses = []
        self.context = browser.new_context(base_url=server.url, viewport=size, **(HANDSET | context_options))
        self.context.set_default_timeout(PATIENCE_MS)
        self.context.on("console", self._check_message)
        self.context.on("weberror", self._note_error)
        self.context.on("request", self._check_origin)
        self.page = self.context.new_page()
        self.page.on("websocket", self._check_origin)
        self.table = TablePage(self.page)

    def tap(self, name, role="button"):
        self.page.get_by_role(role, name=name, exact=True).tap()

    def sign_up(self, name):
        """From any page with the site's header, and back to it."""
        self.page.get_by_role("banner").get_by_role("link", name="注册").tap()
        self.fill_in_sign_up(name)

    def fill_in_sign_up(self, name):
        self.page.get_by_label("用户名").fill(name)
        self.page.get_by_label("密码").fill(PASSWORD)
        self.tap("注册")
        self.tap("已保存，继续", "link")
        self.page.wait_for_url(lambda url: "/accounts/" not in url)

    def log_in_as(self, client):
        """The quick way to be someone whom `server.register` made."""
        form = self.context.request.get("/accounts/login/").text()
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', form)[1]
        fields = {"username": client.user["username"], "password": PASSWORD, "csrfmiddlewaretoken": token}
        assert self.context.request.post("/accounts/login/", form=fields, max_redirects=0).status == HTTPStatus.FOUND

    def choose(self, *labels):
        """Opens the front page, and picks a mode or a level of bot there."""
        self.page.goto("/")
        self.page.locator("#picker summary").tap()
        for label in labels:
            self.tap(label, "radio")

    def play_bots(self, *labels):
        self.choose(*labels)
        self.page.locator("#start").tap()

    def create_room(self, game, *choices):
        """For one hand, with the longest clock. `choices` are the labels of any other options to tap."""
        self.page.goto("/new/")
        self.tap(game, "link")
        self.page.wait_for_url("/new/*/")
        for choice in ("1", "120", *choices):
            self.tap(choice, "radio")
        self.tap("确定创建")
        self.table.wait_until_connected()

    def screenshot(self, name):
        if os.environ.get("DIZHU_SCREENSHOTS"):
            self.page.screenshot(path=SCREENSHOTS / f"{name}.png")

    @contextmanager
    def excusing(self, text):
        """Chromium itself logs an error for a request that fails, so a test that means one to fail says so."""
        self._excuses.append(text)
        yield
        self._excuses.remove(text)

    def _note_error(self, failure):
        self.faults.append(f"page error: {failure.error.stack or failure.error.message}")

    def _check_message(self, message):
        if message.type == "error" and not any(excuse in message.text for excuse in self._excuses):
            self.faults.append(f"console error: {message.text} ({message.location['url']})")

    def _check_origin(self, request):
        address = urlsplit(request.url)
        if address.scheme not in {"data", "blob"} and address.netloc != urlsplit(self.server.url).netloc:
            self.faults.append(f"request to another origin: {request.url}")
