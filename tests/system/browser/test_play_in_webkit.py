"""A hand of each game in WebKit, the engine of Safari and of WeChat on an iPhone."""

import os
import shutil
import subprocess

import pytest
from selenium.common import exceptions
from selenium.webdriver import WebKitGTK, WebKitGTKService
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.requirements import require
from tests.support.servers import Server
from tests.system.browser import script_errors
from tests.system.browser.phone import PATIENCE_MS, UPRIGHT
from tests.system.browser.table_page import PREFERRED

pytestmark = [
    pytest.mark.slow,
    pytest.mark.filterwarnings("ignore:setting remote_server_addr"),  # Selenium's warning about its own code
]

# Selenium does not wait for a button that is moving, covered or being redrawn, so the click is tried again.
NOT_YET = (
    exceptions.ElementClickInterceptedException,
    exceptions.ElementNotInteractableException,
    exceptions.StaleElementReferenceException,
)


class WebKitPhone:
    def __init__(self, driver):
        self.driver = driver

    def find(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def data(self, selector, name):
        script = "return [...document.querySelectorAll(arguments[0])].map((one) => one.dataset[arguments[1]])"
        return self.driver.execute_script(script, selector, name)

    def errors(self):
        return self.driver.execute_script("return sessionStorage.errors")

    def wait_until(self, check, what=""):
        wait = WebDriverWait(self.driver, PATIENCE_MS / 1000, poll_frequency=0.05, ignored_exceptions=NOT_YET)
        return wait.until(lambda _: check(), what)

    def click(self, selector, by=By.CSS_SELECTOR):
        def clicked():
            element = self.driver.find_element(by, selector)
            # The driver would scroll it only as far as the screen's edge, which is under the bottom bar.
            self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", element)
            element.click()
            return True

        self.wait_until(clicked, selector)

    def tap(self, text):
        self.click(f"(//a|//button|//label)[descendant-or-self::*[normalize-space()='{text}']]", By.XPATH)

    def play_hand(self):
        while self.take_turn():
            assert self.errors() == ""

    def take_turn(self):
        """Waits to be asked and makes a move, with the hinted cards if it needs any. False when the hand is over."""
        offered = self.wait_until(
            lambda: self.data("#controls [data-control]:enabled, #table[data-status=finished]", "control")
        )
        if None in offered:
            return False
        name = next(name for name in PREFERRED + offered if name in offered)
        if name == "hint":
            [name] = self.data("#table", "phase")
            self.click("[data-control=hint]")
        [version] = self.data("#table", "version")
        moved = f'#table:not([data-version="{version}"]) #controls[aria-busy=false]'
        self.click(f"[data-control={name}]:enabled")
        self.wait_until(lambda: self.find(f"{moved}, [data-answer=yes]"))
        if self.find("[data-answer=yes]"):  # even a hinted throw or burial may be asked about
            self.click("[data-answer=yes]")
            self.wait_until(lambda: self.find(moved))
        if name == "double-true":  # all are asked at once, so the change may have been another's
            self.wait_until(lambda: not self.find(f"[data-control={name}]"))
        return True


@pytest.fixture(scope="module")
def display():
    require(shutil.which("Xvfb"), "Xvfb is not installed")
    with subprocess.Popen(["Xvfb", "-displayfd", "1", "-nolisten", "tcp"], stdout=subprocess.PIPE, text=True) as xvfb:
        yield f":{xvfb.stdout.readline().strip()}"
        xvfb.terminate()


@pytest.fixture(scope="module")
def webkit(display, tmp_path_factory):
    program = shutil.which("WebKitWebDriver")
    require(program, "WebKitWebDriver is not installed")
    home = tmp_path_factory.mktemp("webkit")
    (home / "gtk-3.0").mkdir()
    # With its usual padding, the browser's toolbar keeps the window wider than a phone.
    (home / "gtk-3.0" / "gtk.css").write_text("* { min-width: 0; padding: 0; margin: 0; }")
    # Pages see this as "reduce motion". Animations drawn without a GPU take most of a core.
    (home / "gtk-3.0" / "settings.ini").write_text("[Settings]\ngtk-enable-animations=false\n")
    folders = dict.fromkeys(["XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"], str(home))
    drawing = {"DISPLAY": display, "GDK_BACKEND": "x11", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    # Given the driver's path, Selenium never starts its Manager, which downloads drivers and sends statistics.
    with WebKitGTK(service=WebKitGTKService(program, env=os.environ | folders | drawing)) as driver:
        toolbar = driver.execute_script("return outerHeight - innerHeight")
        driver.set_window_size(UPRIGHT["width"], UPRIGHT["height"] + toolbar)
        yield driver


@pytest.fixture(scope="module")
def server(webkit, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("site"), DJANGO_SETTINGS_MODULE=script_errors.__name__) as running:
        yield running


@pytest.fixture
def phone(webkit, server):
    phone = WebKitPhone(webkit)
    webkit.get(server.url)
    assert webkit.execute_script("return {width: innerWidth, height: innerHeight}") == UPRIGHT
    yield phone
    errors = phone.errors()
    webkit.execute_script("sessionStorage.clear()")
    webkit.delete_all_cookies()
    assert errors == ""


@pytest.mark.parametrize(
    ("choices", "players", "dealt"),
    [(["标准"], 3, 17), (["楚雄大斗地主", "五人"], 5, 10)],
    ids=["classic", "chuxiong"],
)
def test_a_hand_is_played_from_the_front_page_to_its_score(phone, choices, players, dealt):
    for text in ("创建房间", *choices, "1", "120", "确定创建"):
        phone.tap(text)
    phone.wait_until(lambda: phone.find("#table[data-connected=true]"))
    phone.tap("机器人补位")
    phone.tap("准备")
    phone.wait_until(lambda: len(phone.find("#hand [data-card]")) == dealt)

    phone.play_hand()

    phone.wait_until(lambda: phone.find("#result")[0].is_displayed())
    scores = [int(gain.text.replace("−", "-")) for gain in phone.find("#result [data-result-seat] .gain")]
    assert (len(scores), any(scores), sum(scores)) == (players, True, 0)


def test_each_kind_of_script_error_is_noticed(phone):
    phone.driver.execute_script("""
        document.head.append(Object.assign(document.createElement("script"), { src: "/missing.js" }));
        setTimeout(() => { throw new Error("thrown"); });
        Promise.reject(new Error("rejected"));
        console.error("logged");
    """)
    phone.wait_until(lambda: all(word in phone.errors() for word in ("missing.js", "thrown", "rejected", "logged")))
    phone.driver.execute_script("sessionStorage.errors = ''")
