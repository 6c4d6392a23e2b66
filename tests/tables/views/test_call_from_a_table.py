from django.conf import settings
from django.test import Client

from tables.services import rooms, seating

CALL = "/tournaments/call/"
TERMS = rooms.Terms(rules={"game": "classic"})


def browse(user):
    client = Client()
    client.cookies[settings.LANGUAGE_COOKIE_NAME] = "en"
    client.force_login(user)
    return client


def test_any_game_calls_its_player_until_they_leave_it(make_user, transactional_db):
    player = make_user()
    table, client = rooms.play_bots(player, TERMS).table, browse(player)
    assert f'href="{table.get_absolute_url()}"' in client.get(CALL).text
    seating.leave(table.id, player)
    assert client.get(CALL).text == ""


def test_one_table_calls_to_another(make_user, transactional_db):
    player = make_user()
    first, second = (rooms.play_bots(player, TERMS).table.get_absolute_url() for _ in range(2))
    client = browse(player)
    assert f'hx-get="{CALL}"' in client.get(second).text
    assert f'href="{first}"' in client.get(CALL, headers={"HX-Current-URL": f"http://testserver{second}"}).text


def test_a_room_calls_once_someone_else_is_ready(make_user, transactional_db):
    host, friend = make_user(), make_user()
    table = rooms.open_room(host, TERMS).table
    seating.join(table.id, friend)
    assert browse(host).get(CALL).text == ""
    seating.set_ready(table.id, friend)
    assert "Your room is waiting for you" in browse(host).get(CALL).text
    assert browse(friend).get(CALL).text == ""
