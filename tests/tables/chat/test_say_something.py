from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from tables.chat.models import Line
from tables.chat.wording import PRESETS
from tables.live import deal
from tables.live.change import change
from tables.models import Table
from tables.services import rooms, seating

FAMILY = "👨\u200d👩\u200d👧"


def test_each_reader_gets_a_phrase_in_their_own_language(party, talker):
    table = party()
    chinese = talker(table.users[1], f"tables/{table.id}")
    english = talker(table.users[2], f"tables/{table.id}", HTTP_ACCEPT_LANGUAGE="en")
    version = table.row.version
    said = chinese.say(preset="thanks").json()
    assert (said["text"], said["seat"], said["user"]) == ("多谢多谢！", 1, str(chinese.user.pk))
    assert english.client.get(english.url).json() == {"results": [said | {"text": "Thank you!"}], "next": None}
    assert table.row.version == version


def test_the_terms_offer_every_preset(friends):
    terms = friends[0].terms()
    assert [preset["code"] for preset in terms["phrases"] + terms["emoji"]] == list(PRESETS)
    assert (terms["may_speak"], terms["may_type"], terms["notice"]) == (True, True, None)


def test_text_is_kept_as_typed_but_for_what_would_disturb_the_page(friends, wait):
    for typed, stored in {
        '<img src=x onerror="a()"> &amp; {{ 1 }} %s': '<img src=x onerror="a()"> &amp; {{ 1 }} %s',
        " 好\r\n\t牌\u2028啊 ": "好 牌 啊",
        "a\u202eb\u2066c\x1b\x7f\u200f": "abc",
        "x" + "\u0489" * 50: "x" + "\u0489" * 3,
        "x" + "\u0489\u200d" * 50 + "\u0489": "x" + "\u0489\u200d" * 3,
        "字" * 119 + FAMILY: "字" * 119 + FAMILY,
    }.items():
        assert friends[0].say(text=typed).json()["text"] == stored
        wait(3)


def test_bad_words_are_refused_and_nothing_is_stored(friends):
    for words, code in [
        ({}, "preset_or_text"),
        ({"preset": "hello", "text": "你好"}, "preset_or_text"),
        ({"preset": "i_hold_the_rocket"}, "unknown_preset"),
        ({"text": ""}, "empty_text"),
        ({"text": " \u200b\u3164\u202e"}, "empty_text"),
        ({"text": "字" * 121}, "text_too_long"),
        ({"text": "a" + "\u200d" * 1000}, "text_too_long"),
        ({"text": "a\0"}, "invalid_input"),
        ({"text": ["a"]}, "invalid_input"),
    ]:
        assert friends[0].refusal(**words) == (400, code)
    assert not Line.objects.exists()


def test_a_public_table_has_only_presets(party, talker, make_user):
    public = party(visibility="public")
    guest = make_user()
    hostless = rooms.create_table(rooms.Terms(rules={"game": "classic"}), host=None)
    seating.join(hostless.id, guest)
    for player in (talker(public.users[0], f"tables/{public.id}"), talker(guest, f"tables/{hostless.id}")):
        assert player.refusal(text="你好") == (403, "presets_only")
        assert player.say(preset="smile").json()["is_emoji"]
        assert not player.terms()["may_type"]


def test_at_a_contest_players_have_presets_and_spectators_nothing(contest, talker, make_user):
    user = make_user()
    place = f"tables/{contest(user)}"
    player, spectator = talker(user, place), talker(make_user(), place)
    assert player.refusal(text="我有王炸") == (403, "presets_only")
    assert player.say(preset="hello").status_code == 201
    assert spectator.refusal(preset="smile") == spectator.refusal(text="他有王炸") == (403, "players_only")
    assert not spectator.terms()["may_speak"]
    assert player.reads() == spectator.reads() == ["hello"]


def test_every_other_chat_is_closed_to_a_player_until_their_contest_ends(contest, lobby, talker, party):
    room = party(people=1, ready=False)
    elsewhere = [lobby, [talker(member.user, f"tables/{room.id}") for member in lobby]]
    table_id = contest(lobby[0].user)
    for player, friend in elsewhere:
        assert friend.say(text="地主有王炸").status_code == 201
        assert player.reads() == []
        assert player.refusal(text="真的吗") == player.refusal(preset="thanks") == (403, "in_contest")

    change(table_id, lambda live: deal.finish(live))
    assert Table.objects.get(id=table_id).status == "finished"
    for player, _friend in elsewhere:
        assert player.say(text="打完了").status_code == 201
        assert player.reads() == ["地主有王炸", "打完了"]


def test_a_clubs_chats_are_for_its_members(lobby, talker, make_user, api_client):
    club_id = lobby[0].user.memberships.get().club_id
    table_id = lobby[0].client.post("/api/v1/tables/", {"rules": {"game": "classic"}, "club": club_id}).json()["id"]
    non_member = make_user()
    for place in (f"clubs/{club_id}", f"tables/{table_id}"):
        assert talker(lobby[1].user, place).say(text="今晚几点？").status_code == 201
        outsider = talker(non_member, place)
        assert outsider.say(preset="hello").status_code == 403
        assert outsider.client.get(outsider.url).status_code == 403
        assert outsider.client.get(outsider.url + "terms/").status_code == 403
        assert api_client().get(outsider.url).status_code == 401


def test_the_rate_limit_is_per_account_and_says_when_it_lifts(lobby, talker, party, wait):
    at_a_table = talker(lobby[0].user, f"tables/{party(people=1, ready=False).id}")
    for waits in ("10", "10", "10", "30"):
        assert [lobby[0].say(preset="hello").status_code for _ in range(5)] == [201] * 5
        refused = at_a_table.say(preset="hello")
        assert (refused.status_code, refused.json()["code"], refused["Retry-After"]) == (429, "chat_too_fast", waits)
        assert lobby[1].say(preset="hello").status_code == 201
        wait(int(waits))
    assert at_a_table.say(preset="hello").status_code == 201


def test_lines_sent_at_once_all_count(lobby, talker, wait):
    place = f"clubs/{lobby[0].user.memberships.get().club_id}"

    def say(device):
        try:
            return device.say(preset="hello").status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(8) as threads:
        statuses = threads.map(say, [talker(lobby[0].user, place) for _ in range(8)])
    assert sorted(statuses) == [201] * 5 + [429] * 3


def test_a_retry_says_nothing_twice(friends):
    first, again = (friends[0].say(id="a", text="喂").json() for _ in range(2))
    friends[0].say(id="a", text="在吗")
    friends[1].say(id="a", text="喂")
    assert first == again
    assert friends[2].reads() == ["喂", "在吗", "喂"]


def test_history_is_paged_backwards_and_can_be_followed_forwards(lobby):
    reader = lobby[0]
    club_id = reader.user.memberships.get().club_id
    Line.objects.bulk_create(Line(club_id=club_id, author=lobby[1].user, text=str(n)) for n in range(150))
    newest = reader.client.get(reader.url).json()
    oldest = reader.client.get(newest["next"]).json()
    assert [int(line["text"]) for line in newest["results"] + oldest["results"]] == list(range(149, -1, -1))
    assert oldest["next"] is None
    later = reader.client.get(reader.url, {"after": newest["results"][2]["id"]}).json()
    assert [line["text"] for line in later["results"]] == ["148", "149"]


@pytest.mark.parametrize("after", ["x", "-1", "9" * 30])
def test_a_bad_place_in_the_history_is_refused(lobby, after):
    assert lobby[0].client.get(lobby[0].url, {"after": after}).json()["code"] == "invalid_input"
