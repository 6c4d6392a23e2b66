import pytest
from django.db.models import Sum

from tables.live import settle
from tables.models import LedgerEntry, Move
from tables.models.table import EventPlan
from tables.services import directing
from tables.services.rooms import Terms
from tests.support.party import Party
from tests.support.tasks import work_off

SEEDS = ("aa" * 32, "bb" * 32)


@pytest.fixture
def directed(transactional_db, make_user, api_client):
    def open_table(people=3, **script):
        users = [make_user() for _ in range(people)]
        players = users + [None] * (3 - people)
        terms = Terms(rules={"game": "classic"}, hands=2, clock=10)
        live = directing.open_table(terms, players, EventPlan(first=1, event_url="/", event_name="周五赛", **script))
        return Party(users, api_client, live.table.id)

    return open_table


def test_it_starts_at_once_and_the_first_bidder_rotates(directed):
    table = directed()
    assert table.turn == [1]
    table.play_hand()
    work_off()
    assert table.turn == [2]


def test_it_plays_all_its_hands_when_everyone_has_left(directed):
    table = directed(people=1)
    table.post(0, "leave")
    work_off()
    assert (table.row.hands_played, table.row.abandoned) == (2, False)
    assert table.post(0, "rematch").json()["code"] == "event_table"


def test_redeals_cannot_stall_it(directed):
    table = directed(redeals=1)
    for _ in range(2):
        table.pass_out()
        work_off()
    assert [each["counts"] for each in table.records()] == [False, True]
    assert table.snapshot()["hand_number"] == 2


def test_the_same_seeds_give_the_same_deals_and_the_same_bot_moves(directed):
    tables = [directed(people=1, seeds=SEEDS, bot_seed="x", redeals=0) for _ in range(2)]
    for table in tables:
        table.finish()
    these, those = ([(each["deal"], each["actions"]) for each in table.records()] for table in tables)
    assert these == those
    assert these[0][0]["hands"] != these[1][0]["hands"]


def test_a_held_hand_shows_nothing_until_it_is_released(directed, api_client, make_user):
    table, spectator = directed(held=True), api_client(make_user(is_staff=True))
    final = table.finish()
    watched = spectator.get(table.url()).json()
    assert (final["reveal"], table.records()) == (None, [])
    assert (watched["withheld"], watched["view"], watched["outcome"], watched["totals"]) == (True, None, None, [0] * 3)
    directing.release([table.id], 1)
    assert [each["number"] for each in table.records()] == [1]
    directing.release([table.id], 2)
    assert spectator.get(table.url()).json()["reveal"]


def test_a_paused_table_takes_no_move_and_loses_no_time(directed, wait):
    table = directed()
    directing.set_paused(table.id, True)
    wait(60)
    assert table.act(1, {"type": "pass"}).json()["code"] == "paused"
    directing.set_paused(table.id, False)
    wait(9)
    directing.add_time(table.id, 30)
    wait(30)
    assert not Move.objects.exists()
    wait(1)
    assert Move.objects.count() == 1


def test_a_substitute_takes_over_the_cards_and_the_score(directed, make_user, api_client):
    table, newcomer = directed(), make_user()
    cards, replaced = table.snapshot(2)["view"]["hand"], table.clients[2]
    directing.substitute(table.id, 2, newcomer)
    table.clients[2] = api_client(newcomer)
    assert table.snapshot(2)["view"]["hand"] == cards
    assert replaced.get(table.url()).json()["view"]["hand"] == []
    table.finish()
    assert (newcomer.entries.count(), table.users[2].entries.count()) == (2, 0)


def test_voiding_the_hand_in_play_moves_on_to_the_next(directed):
    table = directed()
    table.step()
    settle.void_hand(table.id, 1)
    voided = table.snapshot()
    assert (voided["view"]["turn"], voided["outcome"]["headline"]["code"]) == ([], "voided")
    work_off()
    assert (table.snapshot()["hand_number"], LedgerEntry.objects.count()) == (2, 0)


@pytest.mark.parametrize("number", [1, 2])
def test_voiding_a_settled_hand_reverses_it_once(directed, number):
    table = directed()
    table.finish()
    for _ in range(2):
        settle.void_hand(table.id, number)
    kept = next(each for each in table.records() if not each["voided"])
    assert table.snapshot()["totals"] == kept["scores"]
    assert table.users[0].entries.aggregate(own=Sum("amount"))["own"] == kept["scores"][0]
    assert LedgerEntry.objects.count() == 9


def test_closing_voids_the_hand_in_play(directed):
    table = directed()
    settle.close_table(table.id)
    assert (table.row.status, table.row.due_at, table.hand.voided) == ("finished", None, True)
