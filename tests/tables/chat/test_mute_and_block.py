from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.common import json
from accounts.friends.models import Block
from accounts.models import User
from accounts.signals import account_erasing, account_exporting, collect
from tables.chat import selectors
from tables.chat.models import Line, Mute
from tables.models import Table
from tables.services.access import add_visitor

BLOCKS = "/api/v1/chat/blocks/"


def block(talker, other):
    return talker.client.post(BLOCKS, {"user": str(other.user.pk)})


def test_a_block_hides_one_person_from_one_reader_until_it_is_lifted(friends):
    me, pest, other = friends
    pest.say(text="前")
    assert block(me, pest).json() == block(me, pest).json()
    pest.say(preset="laugh")
    other.say(text="好")
    assert me.reads() == ["好"]
    assert pest.reads() == other.reads() == ["前", "laugh", "好"]
    assert [entry["name"] for entry in me.client.get(BLOCKS).json()["results"]] == [pest.user.display_name]
    assert pest.client.get(BLOCKS).json()["results"] == []

    assert me.client.post(BLOCKS + "remove/", {"user": str(pest.user.pk)}).status_code == 204
    assert me.reads() == ["前", "laugh", "好"]


def test_only_another_person_can_be_blocked(lobby):
    me = lobby[0]
    assert block(me, me).json()["code"] == "cannot_block_yourself"
    assert me.client.post(BLOCKS, {"user": "999999"}).json()["code"] == "no_such_user"
    assert me.client.post(BLOCKS, {"user": "9" * 30}).json()["code"] == "invalid_input"


def test_a_mute_covers_one_table_or_all_chat(lobby, talker, party):
    table = party(people=1, ready=False)
    me, friend = (talker(member.user, f"tables/{table.id}") for member in lobby)
    friend.say(text="桌")
    me.say(text="我")
    lobby[1].say(text="厅")

    me.client.post(me.url + "mute/", {})
    assert (me.reads(), lobby[0].reads(), friend.reads()) == (["我"], ["厅"], ["桌", "我"])
    assert (me.terms()["muted_here"], me.terms()["muted_everywhere"]) == (True, False)

    me.client.post(me.url + "mute/", {"on": False})
    me.client.post("/api/v1/chat/mute/", {"on": True})
    assert (me.reads(), lobby[0].reads()) == (["我"], [])
    assert me.client.get("/api/v1/chat/mute/").json() == {"on": True}

    me.client.post("/api/v1/chat/mute/", {"on": False})
    assert (me.reads(), lobby[0].reads()) == (["桌", "我"], ["厅"])


def test_a_crowd_is_sifted_in_four_queries(friends, make_user, contest):
    me, speaker, muter = friends
    playing, *crowd = [make_user() for _ in range(10)]
    contest(playing)
    for user in (playing, *crowd):
        add_visitor(Table.objects.get(seats__user=me.user), user)
    block(me, speaker)
    muter.client.post(muter.url + "mute/", {})
    line = Line.objects.select_related("table").get(pk=speaker.say(text="好").json()["id"])
    with CaptureQueriesContext(connection) as queries:
        audience = selectors.audience(line, list(User.objects.values_list("pk", flat=True)))
    assert audience == {user.pk for user in [speaker.user, *crowd]}
    assert len(queries) == 1 + 4


def test_the_settings_page_undoes_blocks_and_mutes(lobby, client):
    me, pest = lobby
    User.objects.filter(pk=pest.user.pk).update(display_name="<b>烦</b>")
    block(me, pest)
    assert "/accounts/login/" in client.get("/chat/").url
    client.force_login(me.user)
    assert "&lt;b&gt;烦" in client.get("/chat/").text
    client.post("/chat/mute/", {"on": ""})
    assert me.terms()["muted_everywhere"]
    client.post("/chat/mute/")
    assert client.post("/chat/unblock/", {"user": "x"}).status_code == 302
    client.post("/chat/unblock/", {"user": pest.user.pk})
    assert not Block.objects.exists()
    assert not Mute.objects.exists()


def test_an_export_holds_only_ones_own_chat_and_erasure_removes_it(friends):
    me, other, third = friends
    me.say(text="我的话")
    other.say(text="别人的话")
    block(me, other)
    block(other, me)
    me.client.post("/api/v1/chat/mute/", {})
    export = json.decode(json.encode(collect(account_exporting, me.user)))
    assert [line["text"] for line in export["chat"]] == ["我的话"]
    assert [entry["user"] for entry in export["chat_blocks"]] == [str(other.user.pk)]
    assert export["chat_mutes"] == [{"table": None}]

    account_erasing.send(User, user=third.user)
    assert (Line.objects.count(), Block.objects.count(), Mute.objects.count()) == (2, 2, 1)
    account_erasing.send(User, user=me.user)
    assert [line.text for line in Line.objects.all()] == ["别人的话"]
    assert (Block.objects.count(), Mute.objects.count()) == (0, 0)
