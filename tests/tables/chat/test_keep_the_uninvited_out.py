"""A replay's link contains a private room's id. It must not give access to that room's chat."""

from importlib import import_module

import pytest
from asgiref.sync import async_to_sync, sync_to_async
from channels.testing import WebsocketCommunicator
from django.apps import apps
from django.db import connection
from django.test import Client

from accounts.services import tokens
from config.asgi import application
from tables.models import Visitor
from tables.moderation.models import Report

SECRET = "我家的地址"


@pytest.fixture
def room(party):
    return party(hands=2)


@pytest.fixture
def spectator(room, talker, make_user):
    early = talker(make_user(), f"tables/{room.id}")
    early.client.get(room.url())
    return early


@pytest.fixture
def uninvited(room, spectator, talker, make_user):
    room.post(0, "chat", text=SECRET)
    room.play_hand()
    return talker(make_user(), f"tables/{room.id}")


@pytest.mark.parametrize("finished", [False, True])
def test_a_replays_link_opens_the_replay_but_not_the_chat(room, spectator, uninvited, finished):
    code, browser = room.row.code, Client()
    if finished:
        room.finish()
    browser.force_login(uninvited.user)

    assert browser.get(f"/t/{room.id}/hands/1/").status_code == 200
    browser.post(f"/t/{room.id}/enter/")
    assert browser.get(f"/t/{room.id}/").context["snapshot"]["code"] is None
    assert uninvited.client.get(room.url(), {"after": 0}).json()["code"] is None
    assert uninvited.reads() == []
    assert uninvited.refusal(text="你们好") == uninvited.refusal(preset="hello") == (403, "not_invited")
    assert code not in str(uninvited.terms())
    assert spectator.say(text="打得好").status_code == 201
    assert spectator.reads() == [SECRET, "打得好"]


def test_an_uninvited_users_socket_neither_hears_nor_speaks(room, spectator, uninvited):
    def socket_of(talker):
        headers = [(b"authorization", f"Bearer {tokens.issue(talker.user)}".encode())]
        return WebsocketCommunicator(application, f"/ws/v1/tables/{room.id}/", headers)

    async def until(socket, kind):
        heard = [await socket.receive_json_from(30)]
        while heard[-1]["type"] != kind:
            heard.append(await socket.receive_json_from(30))
        return heard

    async def scene(inside, outside):
        for socket in (inside, outside):
            await socket.connect(30)
            await until(socket, "snapshot")
        await sync_to_async(room.post)(0, "chat", text="再说一遍")
        assert (await until(inside, "chat"))[-1]["line"]["text"] == "再说一遍"
        await outside.send_json_to({"type": "chat", "text": "你们好"})
        heard = await until(outside, "error")
        assert (heard[-1]["code"], "再说一遍" in str(heard)) == ("not_invited", False)
        for socket in (inside, outside):
            await socket.disconnect(timeout=30)

    async_to_sync(scene)(socket_of(spectator), socket_of(uninvited))


def test_a_late_friend_gets_in_with_the_rooms_code(room, uninvited, party, talker):
    code = talker(room.users[0], f"tables/{room.id}").terms()["room_code"]
    assert uninvited.terms()["needs_code"]
    for wrong in ("000000", party().row.code):
        assert uninvited.client.post(uninvited.url + "enter/", {"code": wrong}).json()["code"] == "invalid_room_code"
    assert uninvited.reads() == []

    assert uninvited.client.post(uninvited.url + "enter/", {"code": code}).json()["may_type"]
    assert uninvited.reads() == [SECRET]


def test_coming_by_the_code_opens_the_chat_too(room, uninvited):
    uninvited.client.post("/api/v1/tables/join/", {"code": room.row.code})
    assert uninvited.reads() == [SECRET]


def test_an_uninvited_users_report_neither_copies_the_chat_nor_names_who_spoke(room, spectator, uninvited):
    spectator.say(text="打得好")

    def report(user):
        return uninvited.client.post(room.url("reports"), {"user": str(user.pk), "reason": "name"})

    assert report(spectator.user).json()["code"] == "not_at_this_table"
    assert report(room.users[0]).status_code == 201
    assert not Report.objects.get().lines.exists()


def test_a_spectator_who_spoke_before_the_upgrade_keeps_the_chat(room, spectator, uninvited):
    spectator.say(text="打得好")
    Visitor.objects.all().delete()

    import_module("tables.chat.migrations.0002_keep_speakers").keep_speakers(apps, connection.schema_editor())

    assert (spectator.reads(), uninvited.reads()) == ([SECRET, "打得好"], [])
