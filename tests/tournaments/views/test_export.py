import csv
import io
from datetime import timedelta
from urllib.parse import unquote

import pytest
from icalendar import Calendar
from openpyxl import load_workbook

from tests.tournaments.views.reading import page, text_of
from tournaments.exports.sheets import Sheet, as_csv

NAMES = ["=1+1", "007", '王𠮷,"芳"']


@pytest.fixture
def night(start_night):
    played = start_night(3, name="周五/夜场")
    for player, name in zip(played.players, NAMES, strict=True):
        player.display_name = name
        player.save()
    played.play_to_the_end()
    return played


def rows_of(content):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))


def test_the_workbook_has_names_as_text_and_scores_that_add_up(night, browse):
    response = browse(night.organiser, "zh-hans").get(page(night, "export.xlsx"))
    standings, hands, _log = load_workbook(io.BytesIO(response.content))
    assert [cell.value for cell in standings[1]][:6] == ["名次", "姓名", "用户名", "成绩", "第 1 轮", "第 2 轮"]
    assert {(cell.value, cell.data_type) for cell in standings["B"][1:]} == {(name, "s") for name in NAMES}
    for _rank, name, _username, score, first, second, *_ in standings.iter_rows(min_row=2, values_only=True):
        player = night.players[NAMES.index(name)]
        assert score == first + second == night.recount()[str(player.pk)]
        assert score == sum(row[6] for row in hands.values if row[3] == name)
    day = night.row.starts_at.astimezone(night.row.zone).date()
    disposition = unquote(response.headers["Content-Disposition"])
    assert disposition == f"attachment; filename*=utf-8''周五_夜场 {day} 最终排名.xlsx"


def test_a_guest_has_no_username_in_an_export(start_night, browse):
    night = start_night(3, rounds=1)
    guest, *members = night.players
    guest.is_guest = True
    guest.save()
    night.play_to_the_end()
    rows = rows_of(browse(night.organiser).get(page(night, "export.csv")).content)
    assert {row[2] for row in rows[1:]} == {"", *(member.username for member in members)}


def test_the_csv_is_marked_as_utf_8_and_the_api_sends_the_same(night, browse):
    content = browse(night.organiser).get(page(night, "export.csv")).content
    assert content.startswith(b"\xef\xbb\xbf")
    assert {row[1] for row in rows_of(content)[1:]} == {"'=1+1", "007\t", NAMES[2]}
    assert [int(row[3]) for row in rows_of(content)[1:]] == list(night.scores().values())
    assert night.client().get(night.url() + "export.csv", HTTP_ACCEPT="text/csv").content == content


@pytest.mark.parametrize(
    ("name", "written"),
    [
        *((name, f"'{name}") for name in ["=A1", "+86", "-5", "@全体", "＝1＋1", "＠我"]),
        *((name, f"{name}\t") for name in ["13800138000", "3-1", "1E5", "3月8日", "００７", "TRUE"]),
        *((name, name) for name in ["1号选手", "Lee", "e", "日月"]),
    ],
)
def test_no_name_in_a_csv_becomes_a_formula_a_number_or_a_date(name, written):
    assert rows_of(as_csv(Sheet("", ["name", "score"], [[name, -3]])))[1] == [written, "-3"]


def test_a_calendar_file_has_the_start_a_reminder_and_the_link(plan_night, browse):
    night = plan_night(name="周五夜场; 老地方, 不见不散")
    client = browse(night.organiser)
    (event,) = Calendar.from_ical(client.get(page(night, "calendar.ics")).content).events
    assert (event["summary"], event.start) == (night.row.name, night.row.starts_at.replace(microsecond=0))
    assert event.end > event.start
    assert event["url"] == f"http://testserver{page(night)}"
    assert event.walk("VALARM")[0]["trigger"].dt == timedelta(minutes=-30)

    night.rule("cancel")
    club = f"/clubs/{night.club.pk}/calendar.ics"
    by_api = [night.client().get(address) for address in (f"/api/v1{club}", night.url() + "calendar.ics")]
    for response in (client.get(club), *by_api):
        (later,) = Calendar.from_ical(response.content).events
        assert (later["uid"], later["status"]) == (event["uid"], "CANCELLED")
        assert later["sequence"] > event["sequence"]


@pytest.mark.parametrize("file", ["export.csv", "export.xlsx", "calendar.ics"])
def test_the_api_gives_files_to_members_only(plan_night, make_user, api_client, file):
    night = plan_night(1)
    assert night.client(night.players[0]).get(night.url() + file).status_code == 200
    assert night.client(make_user()).get(night.url() + file, HTTP_ACCEPT="text/csv").json()["code"] == "not_a_member"
    assert api_client().get(night.url() + file).status_code == 401


def sheets_of(night, browse, reader=None):
    content = browse(reader or night.organiser).get(page(night, "export.xlsx")).content
    return [list(sheet.values) for sheet in load_workbook(io.BytesIO(content))]


@pytest.mark.parametrize(
    ("name", "figures"),
    [
        ("swiss", ("Hands won", "Table-mates’ scores")),
        ("knockout", ("Round reached", "Hands won", "Table-mates’ scores")),
        ("duplicate", ("Hand points", "Hands won")),
    ],
)
def test_the_export_and_the_screens_have_the_figures_that_decide_and_no_others(start_night, browse, name, figures):
    night = start_night(3, format=name)
    assert sheets_of(night, browse)[0][0][3:] == ("Score", "Round 1", "Correction", *figures, "Place by lot", "Status")
    for route in ("standings/", f"standings/{night.players[0].pk}/"):
        text = text_of(browse(night.organiser).get(page(night, route)))
        every = ("Round reached", "Hand points", "Hands won", "Table-mates’ scores")
        assert tuple(label for label in every if label in text) == figures


def test_a_bye_and_a_missed_round_are_named(start_night, browse):
    night = start_night(4)
    (resting,) = set(night.players) - night.seated()
    night.do("withdraw", resting)
    night.play_to_the_end()
    last = sheets_of(night, browse)[0][-1]
    assert (last[1], last[4:6], last[-1]) == (str(resting), ("Bye", "Missed"), "Withdrawn · Did not play")


def test_a_stand_ins_hands_are_in_the_workbook(start_night, browse):
    night = start_night(3, format="knockout", rounds=1)
    stand_in = night.add_member()
    night.rule("substitute", table=night.tables()[0], seat=0, user=stand_in.pk)
    night.play_to_the_end()
    _heading, *hands = sheets_of(night, browse)[1]
    assert (hands[0][3], hands[0][7], sum(row[5] for row in hands)) == (str(stand_in), "Stand-in, not ranked", 0)


def test_namesakes_are_told_apart_by_remark_for_staff_and_by_a_mark_for_others(start_night, browse):
    night = start_night(3, rounds=1)
    one, other = night.players[:2]
    for player, note in ((one, "A栋"), (other, "B栋")):
        player.display_name = "张伟"
        player.save()
        night.club.roster.create(user=player, name="张伟", note=note)
    night.rule("correct-score", user=one.pk, amount=1)
    night.play_to_the_end()
    marked = f"张伟 #{one.pk}"
    by_api = night.client().get(night.url() + "export.xlsx").content
    assert all("张伟 (A栋)" in str(list(sheet.values)) for sheet in load_workbook(io.BytesIO(by_api)))
    assert all(marked in str(sheet) and "A栋" not in str(sheet) for sheet in sheets_of(night, browse, other))
    assert "张伟 (A栋)" in text_of(browse(night.organiser).get(page(night, "standings/")))
    board = text_of(browse(other).get(page(night, "standings/")))
    assert (marked in board, "A栋" in board) == (True, False)
    assert marked in text_of(browse(other).get(f"/clubs/{night.club.pk}/season/"))
    assert marked in night.get("log", other)["results"][0]["text"]
    assert "张伟 (B栋)" in text_of(browse(night.organiser).get(page(night, "desk/correct-score/")))
