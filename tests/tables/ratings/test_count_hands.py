from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from io import StringIO

import pytest
from django.core.management import call_command
from django.db import connection
from django.db.models.signals import pre_save
from django.test.utils import CaptureQueriesContext

from config.schedule import job
from tables.live import settle
from tables.models import Hand, LedgerEntry, Move
from tables.models.table import EventPlan
from tables.ratings.models import CountedHand, Posting, RatingCursor, Result, Standing
from tables.ratings.services import ratings as ratings_ratings
from tables.ratings.services import results
from tables.ratings.skill import NEWCOMER, UNKNOWN_EDGE, Sides, after_hand
from tables.services import directing, rooms, seating
from tests.support.party import play_out
from tests.support.tasks import lose_tasks
from tests.tables.ratings.playing import SPEED, everything, play, standings, sweep

EVENT = {"first": 0, "event_url": "/", "event_name": "周五赛"}


def expected_ratings():
    """By user, straight from the ledger's hands of one mode."""
    skills, edge = {}, UNKNOWN_EDGE
    for hand in Hand.objects.filter(voided=False, counts=True).order_by("pk"):
        entries = sorted(hand.entries.order_by("seat"), key=lambda entry: -abs(entry.amount))
        landlord, *farmers = (skills.get(entry.user_id, NEWCOMER) for entry in entries)
        landlord, farmers, edge = after_hand(Sides(landlord, farmers, edge), landlord_won=entries[0].amount > 0)
        skills.update(zip((entry.user_id for entry in entries), [landlord, *farmers], strict=True))
    return {user: (skill.rating, skill.hands) for user, skill in skills.items()}


def ratings():
    return {row["user"]: (row["rating"], row["rated_hands"]) for row in standings() if row["rated_hands"]}


def hands_counted():
    return [row["tallies"].get("hands", 0) for row in standings()]


def test_a_rated_table_moves_ratings_hand_by_hand(played, trio):
    assert ratings() == expected_ratings()
    assert hands_counted() == [3, 3, 3]
    scores = [sum(entry.amount for entry in user.entries.all()) for user in trio]
    assert [row["tallies"]["score"] for row in standings()] == scores
    assert not ratings_ratings.has_pending_hands()


def test_each_game_has_its_own_rating(played, trio, make_user):
    classic = standings()
    play([*trio, make_user(), make_user()], rules={"game": "chuxiong", "players": 5})
    assert [row for row in standings() if row["game"] == "classic"] == classic
    assert [row["rated_hands"] for row in standings() if row["game"] == "chuxiong"] == [1] * 5


@pytest.mark.parametrize("third", [None, {"is_guest": True}, {"is_bot": True}])
def test_a_bot_or_a_guest_leaves_the_hand_unrated(trio, make_user, third):
    play([*trio[:2], third and make_user(**third)])
    assert set(hands_counted()) == {1}
    assert ratings() == {}


def test_a_friends_room_is_counted_but_not_rated(trio):
    table_id = rooms.open_room(trio[0], rooms.Terms(rules=SPEED, hands=1)).table.id
    for user in trio:
        seating.join(table_id, user)
        seating.set_ready(table_id, user)
    play_out(table_id)
    sweep()
    assert (hands_counted(), ratings()) == ([1, 1, 1], {})


def test_a_guest_who_stood_in_is_not_rated_for_it_after_signing_up(trio, make_user):
    guest = make_user(is_guest=True)
    table_id = directing.open_table(rooms.Terms(rules=SPEED, hands=1), trio, EventPlan(**EVENT)).table.id
    directing.substitute(table_id, 2, guest)
    play_out(table_id)
    guest.is_guest = False
    guest.save()
    ratings_ratings.rebuild()
    assert (hands_counted(), ratings()) == ([1, 1, 1], {})


def test_a_held_hand_shows_nowhere_until_it_is_released(trio):
    table_id = play(trio, script=EventPlan(**EVENT, held=True))
    ratings_ratings.rebuild()
    assert everything() == ([], [], [])
    directing.release([table_id], 1)
    sweep()
    assert ratings() == expected_ratings() != {}


@pytest.mark.parametrize("number", [1, 3])
def test_a_void_gives_the_ratings_that_there_would_have_been(played, trio, make_user, number):
    play([trio[0], make_user(), make_user()])  # newcomers, whom the voided hand touches only through others
    before = ratings()
    settle.void_hand(played, number)
    sweep()
    assert ratings() == expected_ratings() != before
    assert hands_counted() == [3, 2, 2, 1, 1]


@pytest.mark.parametrize("counted", [True, False])
def test_voiding_the_only_hand_leaves_nothing(trio, counted):
    settle.void_hand(play(trio, counted=counted), 1)
    sweep()
    assert ratings() == {}
    assert all(row["tallies"] == {} and row["rating"] == NEWCOMER.rating for row in standings())


def test_a_rebuild_gives_exactly_the_live_result(trio, monkeypatch):
    for module in (results, ratings_ratings):
        monkeypatch.setattr(module, "BATCH_SIZE", 10)
    held = play(trio, script=EventPlan(**EVENT, held=True))
    later = play(trio, hands=11)  # more than a batch
    directing.release([held], 1)
    settle.void_hand(later, 2)
    sweep()
    live = everything()
    Standing.objects.update(rating=0, tallies={"hands": 99})
    Standing.objects.first().delete()
    Result.objects.update(skill=None, change=None)
    CountedHand.objects.update(edge=None)
    call_command("rebuild_ratings", stdout=(output := StringIO()))
    assert everything() == live
    assert output.getvalue() == "Hands counted: 11. Rated: 11.\n"


def test_hands_from_before_ratings_are_counted_by_the_migration_or_a_rebuild(trio):
    play(trio, counted=False)
    Posting.objects.all().delete()
    with connection.cursor() as cursor:
        cursor.execute(import_module("tables.ratings.migrations.0002_post_stored_hands").POST_STORED_HANDS)
    sweep()
    assert hands_counted() == [1, 1, 1]
    play(trio, counted=False)
    Posting.objects.all().delete()
    ratings_ratings.rebuild()
    assert hands_counted() == [2, 2, 2]


def test_a_worker_that_dies_before_its_commit_loses_and_repeats_nothing(trio):
    def die(instance, **_):
        if instance.rate_from:
            raise SystemExit

    play(trio, hands=2, counted=False)
    pre_save.connect(die, RatingCursor)  # the last write of a batch
    try:
        with pytest.raises(SystemExit):
            ratings_ratings.catch_up()
    finally:
        pre_save.disconnect(die, RatingCursor)
    assert standings() == []
    sweep()
    assert (hands_counted(), ratings()) == ([2, 2, 2], expected_ratings())


def test_workers_that_race_count_each_hand_once(trio):
    def work(job):
        try:
            job()
        finally:
            connection.close()

    play(trio, hands=4, counted=False)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, [ratings_ratings.catch_up, ratings_ratings.rebuild] * 2))
    assert (hands_counted(), ratings()) == ([4, 4, 4], expected_ratings())


def test_many_hands_are_counted_and_rated_in_as_few_statements_as_one(played, trio):
    def statements(hands):
        for _ in range(hands):
            play(trio, counted=False)
        with CaptureQueriesContext(connection) as captured:
            ratings_ratings.catch_up()
        return len(captured)

    assert statements(1) == statements(4) <= 26
    assert ratings() == expected_ratings()


def test_ratings_computed_before_a_void_was_counted_are_not_stored(played, trio, monkeypatch):
    def rate_while_another_worker_counts_a_void(hands):
        monkeypatch.undo()
        rated = ratings_ratings._rate(hands)
        settle.void_hand(latest, 1)
        results.count_batch()
        return rated

    latest = play(trio, counted=False)
    monkeypatch.setattr(ratings_ratings, "_rate", rate_while_another_worker_counts_a_void)
    ratings_ratings.catch_up()
    assert (hands_counted(), ratings()) == ([3, 3, 3], expected_ratings())


def test_sweeps_queue_one_task_and_only_when_something_is_owed(trio):
    job("ratings").tick()
    assert ("config.run_job", ["ratings"]) not in lose_tasks()
    play(trio, counted=False)
    lose_tasks()
    job("ratings").tick()
    job("ratings").tick()
    assert lose_tasks() == [("config.run_job", ["ratings"])]


@pytest.mark.parametrize("damage", ["log", "rules"])
def test_a_damaged_hand_holds_up_no_other(trio, damage):
    first = Hand.objects.filter(table=play(trio, hands=2, counted=False), number=1)
    if damage == "log":
        Move.objects.filter(hand__in=first, sequence=1).update(action=[])
    else:
        first.update(rules=7)
    sweep()
    assert Result.objects.count() == LedgerEntry.objects.count() == 6
    assert [hands for _rating, hands in ratings().values()] == [1, 1, 1]
