import base64
import io
import re

import pytest
import zxingcpp
from django.db import connection
from django.forms import ValidationError
from django.test.utils import CaptureQueriesContext
from PIL import Image

from tests.support.forms import form_in
from tests.tournaments.cards.conftest import by_user
from tests.tournaments.views.reading import page, poll, text_of
from tournaments.cards.forms import ScoreField
from tournaments.cards.selectors import in_pinyin


def typed(*scores):
    return {f"score_{seat}": score for seat, score in enumerate(scores)}


def seats_offered(shown):
    return re.findall(r'name="seat" value="(\d)"', shown.text)


def send(browser, shown, field, **values):
    """Fills in and sends the first form on the page that has this field."""
    return browser.post(shown.request["PATH_INFO"], form_in(shown, field=field) | values, follow=True)


@pytest.mark.parametrize("text", ["-6", "－６", "−6", "—6", "——6", "– 6", "一6", "负6", " -6分 ", "-6.0", "﹣6"])
def test_a_minus_may_come_from_any_keyboard(text):
    assert ScoreField().clean(text) == -6


@pytest.mark.parametrize("text", ["", "-", "1 2", "6-", "1.5", "1,2", "六", "+-6", "9" * 10])
def test_a_score_that_could_mean_something_else_is_refused(text):
    with pytest.raises(ValidationError):
        ScoreField().clean(text)


def test_names_are_in_pinyin_order_with_surnames_read_as_surnames():
    names = ["安然", "陈静", "李娜", "李婷", "林一", "覃明", "单田芳", "闫妮", "曾志伟", "张三"]
    by_code_point = sorted(names)
    assert sorted(by_code_point, key=in_pinyin) == names != by_code_point


def test_each_printed_code_opens_its_own_table_with_no_log_in(start_hall, browse):
    hall = start_hall(6)
    printed = browse(hall.organiser).get(page(hall, "cards/print/")).text
    pictures = [Image.open(io.BytesIO(base64.b64decode(data))) for data in re.findall(r'base64,([^"]+)"', printed)]

    urls = [zxingcpp.read_barcode(picture.convert("L")).text for picture in pictures]

    assert urls == [sheet["url"] for sheet in hall.sheets()]
    shown = text_of(browse().get(urls[1]))
    assert "Round 1, table 2" in shown
    assert [player["display_name"] in shown for player in hall.sheet(1)["players"]] == [True] * 3


def test_hands_are_kept_changed_and_handed_in_and_only_another_phone_confirms(start_hall, browse):
    hall, keeper, mate = start_hall(3), browse(), browse()
    sheet = hall.sheet()
    url = sheet["url"].partition("?")[0]
    blank = keeper.get(url, {"tab": "hands"})

    assert "Choose an answer" in text_of(send(keeper, blank, "number", landlord=0, winner="landlord"))
    for _tap in range(2):
        shown = send(keeper, blank, "number", landlord=0, winner="landlord", bid=3, idempotency_key=_tap)
    shown = send(keeper, shown, "number", landlord=1, winner="farmers", bid=1, spring="yes")
    shown = send(keeper, shown, "number", landlord=1, winner="farmers", bid=3)
    send(keeper, keeper.get(url, {"tab": "hands", "hand": 3}), "number", remove="")
    shown = send(keeper, keeper.get(url, {"tab": "hands", "hand": 1}), "number", bombs=1)
    assert seats_offered(shown) == ["0", "1", "2"]
    waiting = send(keeper, shown, "score_0", seat=0)

    assert "These are right" not in text_of(waiting)
    assert poll(keeper, waiting).status_code == 204
    assert seats_offered(mate.get(url)) == ["1", "2"]
    assert "The scores are in" in text_of(send(mate, mate.get(url), "score_0", seat=2))
    assert poll(keeper, waiting).headers["HX-Refresh"] == "true"
    assert hall.night.scores() == by_user(sheet, 14, -10, -4)


def test_a_form_from_before_a_swap_is_shown_again_with_the_new_names(start_hall, browse):
    hall, phone = start_hall(6), browse()
    first, second = hall.sheets()
    opened = phone.get(first["url"])
    hall.do("swap", one=first["players"][0]["id"], other=second["players"][0]["id"])

    again = send(phone, opened, "score_0", seat=1, **typed("２", "－１", "－１"))

    assert "The seating has just changed" in text_of(again)
    assert hall.sheet()["state"] == "missing"
    assert "since the sheet was printed" in text_of(phone.get(first["url"]))
    send(phone, again, "score_0")
    assert hall.sheet()["entries"][0]["scores"] == by_user(hall.sheet(), 2, -1, -1)


def test_the_second_of_two_desks_is_shown_the_firsts_scores_and_keeps_its_own(start_hall, browse):
    hall = start_hall(3)
    desk = browse(hall.organiser)
    opened = desk.get(page(hall, "cards/"), {"table": "１"}, follow=True)
    hall.record(hall.sheet(), 18, -9, -9)

    warned = send(desk, opened, "score_0", **typed(4, -2, -2))

    assert "Other scores have come in" in text_of(warned)
    assert "+18" in text_of(warned)
    assert hall.sheet()["scores"] == by_user(hall.sheet(), 18, -9, -9)
    send(desk, warned, "reason")
    assert hall.sheet()["scores"] == by_user(hall.sheet(), 4, -2, -2)


def test_the_desk_shows_what_is_missing_and_one_tap_settles_a_disagreement(start_hall, browse):
    hall = start_hall(9)
    desk, sheets = browse(hall.organiser), hall.sheets()
    hall.record(sheets[0], 2, -1, -1)
    hall.hand_in(sheets[1], "a", 0, 6, -3, -3)
    hall.hand_in(sheets[1], "b", 1, 4, -2, -2)

    shown = text_of(desk.get(page(hall, "desk/"), follow=True))
    assert "Tables still missing: 2 of 3" in shown
    assert re.findall(r"Table (\d) (\w+)", shown) == [("2", "Disagree"), ("3", "Missing"), ("1", "In")]

    send(desk, desk.get(sheets[1]["url"], follow=True), "score_0")
    assert (hall.sheet(1)["state"], hall.sheet(1)["scores"]) == ("done", by_user(sheets[1], 6, -3, -3))


def test_typing_other_scores_than_a_player_did_shows_as_a_disagreement(start_hall, browse):
    hall = start_hall(3)
    desk = browse(hall.organiser)
    hall.hand_in(hall.sheet(), "a", 0, 6, -3, -3)

    shown = send(desk, desk.get(hall.sheet()["url"], follow=True), "score_0", **typed(4, -2, -2))

    assert "Tables whose entries disagree: 1" in text_of(shown)
    assert hall.sheet()["scores"] == by_user(hall.sheet(), 4, -2, -2)


def test_an_old_desks_buttons_neither_finish_the_event_nor_swap_players_back(start_hall, browse):
    hall = start_hall(6)
    desk = browse(hall.organiser)
    one, other = (sheet["players"][0]["id"] for sheet in hall.sheets())
    opened = desk.get(page(hall, "cards/swap/"))
    for key in "ab":
        send(desk, opened, "seating", one=one, other=other, idempotency_key=key)
    assert hall.sheet()["players"][0]["id"] == other

    for _ in range(2):
        hall.score_the_round()
        desk.post(page(hall, "cards/"), {"open": 2})
    assert (hall.get()["status"], hall.get()["round"]) == ("running", 2)


def test_namesakes_are_told_apart_and_only_organisers_see_their_remarks(plan_hall, browse):
    hall = plan_hall(1)
    desk = browse(hall.organiser)
    for note in ("财务部", "销售部"):
        send(desk, desk.get(page(hall, "cards/players/")), "name", name="张伟", note=note)
    desk.post(page(hall, "cards/"), {"open": 1})

    for route in ("seating/", "cards/print/", "cards/"):
        assert "张伟 (财务部)" in text_of(desk.get(page(hall, route)))
    for_players = text_of(browse(hall.night.players[0]).get(page(hall, "seating/")))
    assert "财务部" not in for_players
    assert "张伟 #" in for_players


def test_no_page_takes_more_queries_for_more_tables(start_hall, browse):
    def queries(hall):
        desk, counts = browse(hall.organiser), []
        desk.get("/")
        for route in ("cards/", "cards/print/", "cards/swap/", "cards/players/", "seating/"):
            with CaptureQueriesContext(connection) as made:
                assert desk.get(page(hall, route)).status_code == 200
            counts.append(len(made))
        return counts

    assert queries(start_hall(4)) == queries(start_hall(16))
