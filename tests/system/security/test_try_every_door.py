"""Everybody tries every address by every method, and the lists in rights/ say who must get in."""

import re
from collections import defaultdict
from urllib.parse import urlsplit

import pytest
from asgiref.sync import async_to_sync
from asgiref.testing import ApplicationCommunicator
from django.contrib.messages import WARNING, get_messages
from django.urls import URLResolver, get_resolver, resolve

from config.asgi import application
from config.server import routing
from tests.system.security.rights import EVERYBODY, ROUTES, SOCKETS

METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE")
ENTRANCES = ("/accounts/login/", "/accounts/signup/", "/admin/login/")


def all_routes(patterns, prefix=""):
    for pattern in patterns:
        route = prefix + str(pattern.pattern).removeprefix("^")
        yield from all_routes(pattern.url_patterns, route) if isinstance(pattern, URLResolver) else [route]


def may_take(view, method):
    """A class or a viewset says which methods it handles, which saves asking it. A function might take any."""
    if getattr(view, "actions", None):
        return method.lower() in view.actions
    return not hasattr(view, "view_class") or hasattr(view.view_class, method.lower())


def is_let_in(response):
    """A complaint about what was sent, or about the state of play, is made only to somebody who was let in."""
    if response.status_code == 302:
        warned = any(
            message.level == WARNING and "members" in message.message for message in get_messages(response.wsgi_request)
        )
        return not warned and not response.url.startswith(ENTRANCES)
    if response.status_code == 200 and response.request["REQUEST_METHOD"] != "GET":  # a form that shows its refusal
        return b"This club is by invitation" not in response.body
    return response.status_code not in (401, 403, 404, 405)


def is_sent_to_the_page_above(response):
    return response.status_code == 302 and response.wsgi_request.path.startswith(response.url) and not response.wrote


def faults_of_a_listed_method(world, address, method, admitted):
    for who in EVERYBODY:
        response = world.ask(who, method, address)
        if response.status_code >= 500 or is_let_in(response) != (who in admitted):
            yield f"{who} got {response.status_code}"
        if response.wrote and (method == "GET" or who not in admitted):
            yield f"{who} wrote to {sorted(response.wrote)}"


def faults_of_another_method(world, address, method, rights):
    """Django lets many views take any method. None may open a door wider, or act, but a form takes PUT for POST."""
    admitted = list(dict.fromkeys(who for people in rights.values() for who in people))
    refused = [who for who in ("staff", "member", "rival", "anonymous") if who not in admitted]
    for who in [*admitted[:1], *refused[:1]]:
        response = world.ask(who, method, address)
        if response.status_code == 405 or (method == "GET" and is_sent_to_the_page_above(response)):
            return
        if response.status_code >= 500 or (is_let_in(response) and (who in refused or address.startswith("/api/"))):
            yield f"{who} got {response.status_code}"
        if response.wrote and not (method == "PUT" and who in rights.get("POST", ())):
            yield f"{who} wrote to {sorted(response.wrote)}"


@async_to_sync
async def is_accepted(path, credentials):
    headers = {"Host": "testserver", "Origin": "http://testserver", **credentials}
    encoded = [(name.lower().encode(), value.encode()) for name, value in headers.items()]
    socket = ApplicationCommunicator(
        application, {"type": "websocket", "path": path, "query_string": b"", "headers": encoded}
    )
    await socket.send_input({"type": "websocket.connect"})
    answer = await socket.receive_output(30)
    await socket.send_input({"type": "websocket.disconnect", "code": 1000})
    await socket.wait(30)
    return answer["type"] == "websocket.accept"


def faults_of_a_socket(world, address, admitted):
    for who in EVERYBODY:
        for cookie in (False, True):
            if is_accepted(world.address(address), world.credentials(who, cookie=cookie)) != (who in admitted):
                yield f"{who}, by {'cookie' if cookie else 'token'}"


def match_of(world, address):
    return resolve(urlsplit(world.address(address)).path)


def test_each_route_and_socket_is_in_the_table(world):
    assert set(all_routes(get_resolver().url_patterns)) == {match_of(world, address).route for address in ROUTES}
    paths = [world.address(address).removeprefix("/") for address in SOCKETS]
    listed = {next(pattern for pattern in routing.SOCKETS if re.search(pattern, path)) for path in paths}
    assert set(routing.SOCKETS) == listed


@pytest.mark.slow
def test_each_lets_in_exactly_those_named(world):
    faults = defaultdict(list)
    for address, rights in ROUTES.items():
        for method in METHODS:
            if method in rights:
                faults[f"{method} {address}"] += faults_of_a_listed_method(world, address, method, rights[method])
            elif may_take(match_of(world, address).func, method):
                faults[f"{method} {address}"] += faults_of_another_method(world, address, method, rights)
    for address, admitted in SOCKETS.items():
        faults[address] += faults_of_a_socket(world, address, admitted)

    report = "\n".join(f"{door}: {', '.join(found)}" for door, found in faults.items() if found)
    assert not report, report
