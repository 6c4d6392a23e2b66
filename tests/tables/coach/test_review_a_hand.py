from datetime import timedelta
from functools import partial
from random import Random

import pytest
from django.utils import timezone

from config.celery import app
from config.schedule import job
from engine.record import encode, replay
from tables.bots import process
from tables.bots.process import BotProcess, ProcessOptions
from tables.coach.models import Review
from tables.coach.services import reviews
from tables.coach.services.reviews import LEASE
from tables.models.table import EventPlan
from tables.services import directing
from tables.services.rooms import Terms
from tests.support.party import Party
from tests.support.servers import eventually
from tests.support.tasks import lose_tasks, work_off
from tests.tables.bots import warm_ups

ROUTE = "hands/1/review"
SECONDS_TO_COMPILE = 900


@pytest.fixture
def played(transactional_db, make_user, api_client):
    users, script = (
        [make_user() for _ in range(3)],
        EventPlan(first=0, event_url="/", event_name="", seeds=("aa" * 32,)),
    )
    live = directing.open_table(Terms(rules={"game": "classic"}, hands=1), users, script)
    table = Party(users, api_client, live.table.id)
    table.play_hand()
    work_off()
    return table


@pytest.fixture
def coach_that(monkeypatch):
    """`coach_that(warm_up)` is a real process for classic reviews, which prepares in that way."""

    def install(warm_up):
        habits = ProcessOptions(niceness=1, seconds_to_think=60, warm_up=warm_up, seconds_idle=5)
        monkeypatch.setitem(process._coaches, "classic", BotProcess(habits))

    return install


def review(table, who=0):
    return table.clients[who].get(table.url(ROUTE)).json()


def free_choices(hand, seat):
    """The frames in which the seat had more than one legal action."""
    own = [(frame, step) for frame, step in enumerate(hand.steps) if step.seat == seat]
    return [frame for frame, step in own if not hand.game.is_forced(hand.game.view(step.before, seat), step.action)]


def store_review(table, costs):
    """A finished review for seat 0, with these costs by frame."""
    actions = table.records()[0]["actions"]
    appraisals = [
        {
            "best": action,
            "after_best": {"chance": 0.6, "score": costs.get(frame, 0)},
            "after_played": {"chance": 0.4, "score": 0},
        }
        for frame, action in enumerate(actions)
        if action["seat"] == 0
    ]
    fields = {"user": table.users[0], "status": "done", "appraisals": appraisals}
    Review.objects.update_or_create(hand=table.hand, seat=0, defaults=fields)


def settled(table, who=0):
    def answer():
        job("reviews").tick()
        work_off()
        return (latest := review(table, who))["status"] != "queued" and latest

    return eventually(answer, SECONDS_TO_COMPILE)


@pytest.mark.slow
@pytest.mark.parametrize("rules", [{"game": "classic"}, {"game": "chuxiong", "players": 3}], ids=str)
def test_each_own_decision_is_judged_from_the_view_at_the_time(party, rules):
    table = party(rules=rules)
    table.play_hand()
    table.post(1, ROUTE)
    decisions = settled(table, 1)["decisions"]

    hand = replay(table.records()[0])
    own = [frame for frame, step in enumerate(hand.steps) if step.seat == 1]
    assert [each["frame"] for each in decisions] == free_choices(hand, 1)
    for decision in decisions:
        step, number = hand.steps[decision["frame"]], own.index(decision["frame"])
        expected = hand.game.appraise(hand.game.view(step.before, 1), step.action, Random(f"review:{number}"))
        assert decision["played"]["action"] == encode(step.action)
        assert decision["best"]["action"] == encode(expected.best)
        assert decision["played"]["chance"] == pytest.approx(expected.after_played.chance, abs=0.001)
    assert review(table, 0)["status"] == "none"


@pytest.mark.slow
def test_a_review_outlives_a_lost_task_and_a_worker_that_died_half_way(played):
    played.post(0, ROUTE)
    whole = settled(played)
    done = Review.objects.get()
    lease = timezone.now() + LEASE
    Review.objects.update(status="queued", appraisals=done.appraisals[:1], due_at=lease)
    reviews.review_next()
    assert len(Review.objects.get().appraisals) == 1

    Review.objects.update(due_at=timezone.now())
    job("reviews").tick()
    assert ("config.run_job", ["reviews"]) in lose_tasks()
    assert settled(played) == whole
    reviews.review_next()
    assert review(played) == whole


def test_only_the_few_moves_that_cost_most_are_marked(played):
    frames = free_choices(replay(played.records()[0]), 0)

    def marked(*costs):
        store_review(played, dict(zip(frames, costs, strict=False)))
        return [(each["cost"], each["costly"]) for each in review(played)["decisions"][: len(costs)]]

    assert marked(2, 0.5, 3, 1) == [(2, True), (0.5, False), (3, True), (1, True)]
    assert marked(0.1, -1, 0.3) == [(0.1, False), (0, False), (0.3, True)]


def test_forced_moves_and_those_of_auto_play_and_time_outs_are_not_the_players_decisions(played):
    hand = replay(played.records()[0])
    by_auto_play, by_time_out, *chosen = free_choices(hand, 0)
    assert len(chosen) + 2 < sum(step.seat == 0 for step in hand.steps), "this deal has a forced pass"
    moves = list(played.hand.moves.all())
    played.hand.moves.filter(pk=moves[by_auto_play].pk).update(source="auto_play")
    played.hand.moves.filter(pk=moves[by_time_out].pk).update(source="time_out")
    store_review(played, {by_auto_play: 5, by_time_out: 5})

    decisions = review(played)["decisions"]

    assert [each["frame"] for each in decisions] == chosen
    assert not any(each["costly"] for each in decisions)


def test_asking_twice_queues_one_review_on_the_coachs_own_queue(played):
    assert review(played) == {"status": "none", "seat": 0, "decisions": []}
    assert [played.post(0, ROUTE).json()["status"] for _ in range(2)] == ["queued", "queued"]
    assert (Review.objects.count(), lose_tasks()) == (1, [("coach.review", [])])
    assert app.amqp.router.route({}, "coach.review")["queue"].name == "coach"


def test_only_a_player_of_the_hand_may_ask(played, make_user, api_client):
    onlooker = api_client(make_user())
    for response in (onlooker.get(played.url(ROUTE)), onlooker.post(played.url(ROUTE))):
        assert (response.status_code, response.json()["code"]) == (403, "not_your_hand")


def test_new_reviews_are_limited_for_each_account(party, monkeypatch):
    monkeypatch.setattr(reviews, "MAX_REQUESTS_IN_A_WINDOW", 1)
    table = party()
    for _ in range(2):
        table.pass_out()
        work_off()
    assert table.post(0, ROUTE).status_code == 200
    refused = table.post(0, "hands/2/review")
    assert (refused.status_code, refused["Retry-After"]) == (429, "300")
    assert table.post(0, ROUTE).status_code == table.post(1, "hands/2/review").status_code == 200
    Review.objects.update(asked_at=timezone.now() - timedelta(seconds=301))
    assert table.post(0, "hands/2/review").status_code == 200


def test_a_coach_that_is_still_compiling_holds_no_thread_and_fails_nothing(played, coach_that, tmp_path):
    coach_that(partial(warm_ups.wait_for, tmp_path / "compiled"))
    played.post(0, ROUTE)
    for _ in range(5):
        Review.objects.update(due_at=timezone.now())
        reviews.review_next()
    assert Review.objects.values_list("status", "failures").get() == ("queued", 0)
    (tmp_path / "compiled").touch()


@pytest.mark.slow
def test_a_review_that_keeps_failing_says_so_and_may_be_asked_for_again(played, coach_that):
    coach_that(warm_ups.fail)
    played.post(0, ROUTE)
    assert settled(played)["status"] == "failed"
    assert played.post(0, ROUTE).json()["status"] == "queued"
