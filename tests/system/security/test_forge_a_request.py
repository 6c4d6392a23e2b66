"""What another site can make a visitor's browser do here, or make this site do to a visitor."""

import html
import re
from itertools import cycle
from urllib.parse import urlencode

import pytest

from tests.system.security.rights import ROUTES, taking

ELSEWHERE = [
    "https://elsewhere.invalid/",
    "//elsewhere.invalid/",
    "///elsewhere.invalid/",
    "/\\elsewhere.invalid/",
    "/\t/elsewhere.invalid/",
    "http:elsewhere.invalid",
    "http://testserver@elsewhere.invalid/",
    "http://testserver.elsewhere.invalid/",
    "javascript:location='elsewhere.invalid'",
]
WAYS_ON = ("next", "back", "destination", "follow", "redirect", "return", "url")
FOLLOWERS = {
    "/accounts/login/": "outsider",
    "/accounts/logout/": "outsider",
    "/admin/login/": "admin",
    "/admin/logout/": "admin",
    "/language/": "anonymous",
}
# All that a page of another site can send without asking first.
SIMPLE_BODIES = [
    {"content_type": "text/plain"},
    {"content_type": "text/plain", "body": ""},
    {"content_type": "application/x-www-form-urlencoded", "body": "display_name=x"},
    {"content_type": "multipart/form-data; boundary=b", "body": "--b--\r\n"},
]


def is_csrf_failure(response):
    return response.status_code == 403 and b"out of date" in response.body and not response.wrote


def is_an_entrance(address):
    return address.startswith("/api/") and "anonymous" in ROUTES[address]["POST"]


def test_a_write_by_cookie_needs_the_token_and_our_own_origin(world):
    unguarded = [
        (address, forgery)
        for address, people in taking("POST")
        for forgery in ({"csrf": False}, {"Origin": "http://elsewhere.invalid"})
        if not is_an_entrance(address)
        and not is_csrf_failure(world.ask(people[0], "POST", address, cookie=True, **forgery))
    ]

    assert unguarded == []


def test_the_apis_entrances_let_another_site_do_nothing_to_a_visitor(world):
    answers = [
        (address, body, world.ask(who, "POST", address, cookie=True, csrf=False, **body))
        for address, _people in taking("POST")
        if is_an_entrance(address)
        for who in ("member", "anonymous")
        for body in SIMPLE_BODIES
    ]
    asking_first = {"Origin": "http://elsewhere.invalid", "Access-Control-Request-Method": "POST"}
    taken = [(address, body, answer) for address, body, answer in answers if answer.status_code < 400 or answer.wrote]

    # A bare POST makes a new guest, whose token the other site cannot read, and leaves the visitor as they were.
    # At a puzzle, it only reads the opening position.
    guest, puzzle = "/api/v1/auth/guest/", "/api/v1/puzzles/{puzzle}/play/"
    assert {address for address, _body, _answer in taken} == {guest, puzzle}
    for address, body, answer in taken:
        assert answer.json()["user"]["is_guest"] if address == guest else not answer.wrote
        assert body == SIMPLE_BODIES[1]
        assert not answer.cookies
    assert "Access-Control-Allow-Origin" not in world.ask("anonymous", "OPTIONS", "/api/v1/auth/login/", **asking_first)


def ways_out(world, who, method, address, target):
    """Where the answer would take a browser, by itself or at a tap, that is not a path of this site."""
    query = urlencode(dict.fromkeys(WAYS_ON, target))
    response = world.ask(who, method, f"{address}{'&' if '?' in address else '?'}{query}", Referer=target)
    links = re.findall(r'\b(?:href|action|hx-get|hx-post)="([^"]*)"', response.body.decode(errors="replace"))
    links = [*map(html.unescape, links), response.get("Location", ""), response.get("HX-Redirect", "")]
    return [(method, address, link) for link in links if "elsewhere" in link.partition("?")[0]]


@pytest.mark.slow
def test_no_page_leads_to_another_site(world):
    pages = [
        (people[0], method, address)
        for method in ("GET", "POST")
        for address, people in taking(method)
        if not address.startswith("/api/")
    ]
    tries = [(*page, target) for page, target in zip(pages, cycle(ELSEWHERE))]
    for address, who in FOLLOWERS.items():
        assert world.ask(who, "POST", f"{address}?next=/rules/").url == "/rules/", address
        tries += [(who, method, address, target) for method in ("GET", "POST") for target in ELSEWHERE]

    assert [way for attempt in tries for way in ways_out(world, *attempt)] == []
