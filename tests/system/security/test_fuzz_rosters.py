"""Sound rosters, damaged at random from a fixed seed. Each must be read, or refused with a reason."""

import random
import re
from datetime import datetime
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from accounts import names
from accounts.clubs import rosters
from accounts.clubs.services.clubs import create_club
from accounts.common import json
from tests.accounts.clubs.rosters.test_read_a_workbook import archive, workbook

TEXTS = {
    "csv": [
        '序号,姓名,手机,备注\r\n1,刘洋,13800138000,"晚到, 带人"\r\n2,"陈\n静",,\r\n合计,2\r\n',
        "sep=;\nFirst name;Last name;Student ID\nAda;Lovelace;20240001\nAlan;Turing;20240002\n",
        "报名表\n姓名\t部门\t姓名\t部门\n张　伟\t财务\t王芳\t人事\n",
        "| 姓名 | 工号 |\n|---|---|\n| 李喆 | 007 |\n",
        "刘洋、陈静、王强",
    ],
    "chain": [
        "#接龙\n周五打牌\n例 张三 138\n\n1. 刘洋 晚到\n2. 陈静（+1）\n3、王强🀄\n替补\n1. 赵敏",
        "#接龙 1.张伟 2.王芳 3.李喆",
        "① 刘洋\n② 陈静\n十一、王强\n4️⃣ Ada Lovelace",
    ],
}
PIECES = [
    *"\"',;|\t\n\r \0\x1a\x85\u2028\ufeff\u202e\u200d\ufe0f\u20e3\u0301\ud800\U0010ffff",
    *"=+-@#.:()（）【】、·?0１²٣①⒛🔟十〇{",
    *("sep=", "sep=\0\n", "\n1.", '="', "#N/A", "<html>", "%(lines)s", "9" * 5000),
    *("#接龙", "姓名", "姓", "名", "Name", "手机", "序号", "合计", "十十十、"),
    *(each * 300 for each in "张, (\u0301"),
]
XML_VALUES = ["", "0", "-1", "1e999", "nan", "9" * 30, "A0", "XFD1048576", "A1:XFD9", "b", "d", "e", "s", "&#0;", "&x;"]
ENCODINGS = ["utf-8", "utf-8-sig", "gb18030", "big5", "utf-16", "utf-16-be", "utf-32"]
BOOK = workbook(
    [["姓名", "手机", "日期"], ["刘洋", 13800138000, datetime.fromisoformat("2026-01-02")], ["=_=", 1.5, True]]
)


def mutated(dice, sound, piece):
    for _ in range(dice.randint(1, 6)):
        start = dice.randint(0, len(sound))
        end = start + dice.choice([0, 0, 1, 3, 20])
        sound = sound[:start] + dice.choice([piece(), piece(), sound[start:end] * 3, sound[:0]]) + sound[end:]
    return sound


def damaged_text(dice, kind):
    return mutated(dice, dice.choice(TEXTS[kind]), lambda: dice.choice(PIECES))


def damaged_file(dice, kind):
    if kind == "xlsx":
        return dice.choice([damaged_xml, damaged_xml, odd_cells, lambda dice: damaged_bytes(dice, BOOK)])(dice)
    data = damaged_text(dice, kind).encode(dice.choice(ENCODINGS), "replace")
    return damaged_bytes(dice, data) if dice.random() < 0.3 else data


def damaged_bytes(dice, data):
    return mutated(dice, data, lambda: dice.randbytes(dice.randint(1, 4)))


def damaged_xml(dice):
    """A sound archive, so that the damage gets as far as the XML."""
    with ZipFile(BytesIO(BOOK)) as packed:
        parts = {name: packed.read(name).decode() for name in packed.namelist()}
    name = dice.choice([name for name in parts if re.search("sheet|Strings|workbook|styles", name)])
    start, end = dice.choice(list(re.finditer(r'(?<==")[^"]*|(?<=>)[^<]+', parts[name]))).span()
    parts[name] = parts[name][:start] + dice.choice(XML_VALUES) + parts[name][end:]
    return archive(parts)


def odd_cells(dice):
    text = re.sub("[\0-\x08\x0b-\x1f\ud800]", "", damaged_text(dice, dice.choice(list(TEXTS))))
    return workbook([re.split("[,;\t]", line) for line in text.split("\n")])


def outcome(read, *arguments):
    try:
        roster = read(*arguments)
    except rosters.Unreadable as refusal:
        assert json.encode(refusal.as_json())  # noqa: PT017
        return refusal.code
    assert 0 < len(roster.rows) <= rosters.MAX_ROWS
    assert all(row.name == names.clean_display_name(row.name) for row in roster.rows)
    assert b"\\u0000" not in json.encode(roster)  # PostgreSQL would refuse it
    return "read"


@pytest.mark.parametrize("kind", TEXTS)
def test_pasted_text_is_read_or_refused(kind):
    dice = random.Random(kind)
    texts = (damaged_text(dice, kind).encode(errors="replace").decode() for _ in range(300))

    assert {outcome(rosters.read_text, text) for text in texts} > {"read"}


@pytest.mark.parametrize(("kind", "count"), [("csv", 200), ("chain", 200), ("xlsx", 25)])
def test_a_file_is_read_or_refused(kind, count):
    dice = random.Random(kind)
    encodings = [*rosters.ENCODINGS, *[None] * 20]

    assert {outcome(rosters.read_file, damaged_file(dice, kind), dice.choice(encodings)) for _ in range(count)} > {
        "read"
    }


def test_importing_a_damaged_file_is_never_a_server_error(make_user, api_client):
    dice, owner = random.Random("import"), make_user()
    client, url = api_client(owner), f"/api/v1/clubs/{create_club(owner, '周五牌友会').pk}/roster/import/"
    files = (SimpleUploadedFile("名单", damaged_file(dice, kind)) for kind in ["csv", "chain", "xlsx"] * 15)

    assert {client.post(url, {"file": file}, format="multipart").status_code for file in files} == {200, 400}


@pytest.mark.slow
@pytest.mark.parametrize("piece", [" ", ",", '"', "(", "9", "1.", "张", "张 ", "张·", "a ", "-", "\u0301", "\r", '"\n'])
def test_the_longest_run_of_one_thing_ends(piece):
    """Any work that grew with the square of a line's length would take hours here."""
    run = piece * ((rosters.MAX_BYTES - 100) // len(piece.encode()))

    assert all(outcome(rosters.read_text, f"{start}{run}!") for start in ("", "#接龙\n1. 刘洋 ", "姓名,备注\n刘洋,"))
