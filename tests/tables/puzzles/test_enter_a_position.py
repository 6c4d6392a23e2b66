import threading

import pytest

from engine.catalog import puzzles
from tables.puzzles import services, solving

LARGE = ["34467899JQA2", "3556TTJKKA2X"]


@pytest.fixture
def ask(api_client):
    return lambda hands, **more: api_client().post("/api/v1/endgames/play/", {"hands": hands, **more})


@pytest.fixture
def small_bounds(monkeypatch):
    monkeypatch.setattr(solving, "QUICK", puzzles.Effort(200))
    monkeypatch.setattr(solving, "THOROUGH", puzzles.Effort(3000, finesse=0))


def test_anybody_may_ask_how_a_position_stands_and_for_its_answer(ask):
    assert [ask(hands).json()["status"] for hands in (["3 3 k", "Ａ２"], ["34", "A2"])] == ["winning", "losing"]
    solution = ask(["A2", "33K"], turn=1, want="solution").json()
    assert ([len(move) for move in solution["moves"]], solution["status"]) == ([2, 0, 1], "won")
    assert ask(["33K", "A2"], turn=2).json()["code"] == "bad_endgame"


def test_a_hard_position_gets_more_steps_and_one_past_the_bound_is_refused(ask, small_bounds):
    assert ask(["9JJJJA", "57788TTAX"], want="solution").json()["status"] in {"won", "lost"}
    refusal = ask(LARGE, want="solution").json()
    assert (refusal["code"], "3000" in refusal["message"]) == ("too_hard", True)


def test_easy_positions_do_not_wait_for_a_hard_one_but_a_second_hard_one_is_turned_away(ask, small_bounds):
    with services._slow_question:
        busy = ask(LARGE)
        assert (busy.status_code, busy.json()["code"], busy["Retry-After"]) == (429, "solver_busy", "3")
        assert ask(["33K", "A2"]).status_code == 200


def test_questions_cannot_hold_every_thread_that_serves_pages(ask, api_client, monkeypatch):
    monkeypatch.setattr(services, "_questions", threading.Semaphore(1))
    with services._questions:
        assert ask(["33K", "A2"]).json()["code"] == "solver_busy"
        assert api_client().post("/api/v1/puzzles/3gt637/play/").json()["code"] == "solver_busy"
    assert [ask(["33K", "A2"], moves=moves).status_code for moves in ([["2s"]], [], [])] == [400, 200, 200]


def test_each_user_has_a_limit_of_their_own_in_puzzles(api_client, make_user, settings):
    settings.DIZHU_ATTEMPT_LIMITS = {"endgame": 1}
    one, other, visitor = api_client(make_user()), api_client(make_user()), api_client()
    answers = [who.post("/api/v1/puzzles/3gt637/play/") for who in (one, one, other, visitor, visitor)]
    assert [answer.status_code for answer in answers] == [200, 429, 200, 200, 429]


def test_an_address_has_a_limit_and_a_lower_one_for_hard_positions(ask, small_bounds, settings):
    settings.DIZHU_ATTEMPT_LIMITS = {"endgame": 3, "hard_endgame": 1}
    answers = [ask(hands, want="solution") for hands in (LARGE, LARGE, ["3", "4"], ["3", "4"])]
    assert [answer.status_code for answer in answers] == [400, 429, 200, 429]


def test_the_editor_reads_what_people_type_and_ignores_choices_that_do_not_apply(client, db):
    typed = {"own": "３ 3 10 k", "second": "大王、a", "third": " ", "landlord": 2, "passes": 1}
    page = client.get("/endgame/", typed)
    assert page.context["path"] == "/endgame/?own=33TK&second=AD&landlord=1"
    assert 'value="33TK"' in client.get(page.context["editor_url"]).text


@pytest.mark.parametrize(
    ("change", "field", "cause"),
    [
        ({"second": "3<b>"}, "second", "cards of “The next player’s cards”"),
        ({"second": ""}, "second", "is required"),
        ({"own": "王", "second": "王"}, "own", "which joker"),
        ({"to_beat": "45"}, "to_beat", "not one play"),
        ({"own": "10 10 10", "second": "TT"}, "__all__", "too many of 10"),
    ],
)
def test_a_bad_position_is_explained_and_what_was_typed_is_kept(client, db, settings, change, field, cause):
    typed = {"own": "33K", "second": "A2"} | change
    client.cookies[settings.LANGUAGE_COOKIE_NAME] = "en"
    page = client.get("/endgame/", typed)
    assert list(page.context["form"].errors) == [field]
    assert cause in page.text
    assert f'value="{typed["own"]}"' in page.text
    assert '<b>"' not in page.text
