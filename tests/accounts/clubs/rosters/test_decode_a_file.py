import codecs
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from accounts.clubs.rosters import Undecided, Unreadable, read_file

NAMES = ["刘洋", "陈堃", "古丽娜尔·艾力", "刘洋", "林𠀾", "Mary Ho"]


def names(data, encoding=None):
    return [row.name for row in read_file(data, encoding).rows if not row.doubt]


def code_of(data, encoding=None):
    with pytest.raises(Unreadable) as refusal:
        read_file(data, encoding)
    return refusal.value.code


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("codec", "mark"),
    [*product(["utf-8", "gb18030"], ["", "\ufeff"]), ("utf-16-le", "\ufeff"), ("utf-16-be", "\ufeff")],
)
def test_every_usual_encoding_gives_the_same_names(codec, newline, mark):
    roster = read_file((mark + newline.join(["姓名", *NAMES])).encode(codec))
    assert ([row.name for row in roster.rows], roster.encoding, list(roster.notes)) == (NAMES, codec, ["same_name"])


@pytest.mark.parametrize(
    ("people", "codec"),
    [
        (["陳大文", "張美玲", "黃志偉"], "gbk"),
        (["José", "Zoë Müller"], "utf-8"),
        (["Иван", "Мария"], "utf-8"),
        (["ئايگۈل", "مەمەت"], "utf-8"),
        (["김민수", "さくら"], "utf-8"),
        (["🌸", "小猪🐷"], "utf-8"),
        (["刘洋"], "gbk"),
        (["小猪", "阳光", "大熊"], "gbk"),
        (["陳大文", "張美玲", "黃志偉"], "big5"),
        (["José", "Zoë Müller"], "windows-1252"),
        (["Anna", "Bob", "Müller"], "windows-1252"),
        (["刘洋"], "utf-16"),
        ([*(f"Player {number}" for number in range(900)), "刘洋"], "gbk"),
    ],
)
def test_a_short_list_is_enough_to_tell_the_encoding(people, codec):
    assert names("\n".join(people).encode(codec)) == people


def test_garbled_text_is_refused_until_the_encoding_is_chosen():
    data = "\n".join(NAMES).encode("utf-16-le")
    with pytest.raises(Undecided) as refusal:
        read_file(data)
    assert "编码" in refusal.value.message
    assert names(data, "utf-16-le") == NAMES


def test_a_file_in_two_encodings_is_refused():
    assert code_of("姓名\n张伟\n".encode() + "王芳\n".encode("gbk")) == "not_a_roster"


def test_gbk_that_is_also_utf8_is_read_as_gbk():
    for name in map("".join, product("谢叶卢郑陆鲁石毛钱魏肖薛王李欧芦", ["伟", "平", "英", "小萍", "强", "志梅"])):
        assert names(name.encode("gbk")) == [name]


@pytest.mark.parametrize(("codec", "notes"), [("utf-8", []), ("gbk", ["ambiguous_encoding"])])
def test_nicknames_cannot_confirm_a_guess_but_utf8_needs_none(codec, notes):
    assert list(read_file("小猪\n阳光\n大熊".encode(codec)).notes) == notes


def test_a_byte_order_mark_outranks_the_switch():
    roster = read_file(codecs.BOM_UTF8 + "刘洋".encode(), "gbk")
    assert (roster.rows[0].name, list(roster.notes)) == ("刘洋", ["encoding_marked"])


def test_a_name_that_was_cut_off_is_left_out_and_cited():
    roster = read_file("刘洋\n陈静\n周杰\n黄磊".encode()[:-1])
    assert ([row.name for row in roster.rows], list(roster.notes)) == (["刘洋", "陈静", "周杰"], ["unfit_name"])


@pytest.mark.parametrize(("encoding", "code"), [("utf-8", "wrong_encoding"), ("zlib", "unknown_encoding")])
def test_a_bad_choice_of_encoding_is_refused(encoding, code):
    assert code_of("刘洋".encode("gbk"), encoding) == code


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), "old_workbook"),
        (b"\x89PNG\r\n\x1a\n", "not_a_roster"),
        (b"%PDF-1.7\n1 0 obj", "not_a_roster"),
        ("<html><table><tr><td>刘洋</td></tr></table>".encode(), "not_a_roster"),
        ('<div class="export"><table><tr><td>刘洋</td></tr></table></div>'.encode(), "not_a_roster"),
        ('[{"name": "刘洋"}]'.encode(), "not_a_roster"),
        (bytes(range(256)) * 8, "not_a_roster"),
        (b"", "no_names"),
        (b" \n,,\n", "no_names"),
        (b"1,2\n3,4\n", "no_names"),
        ("姓名,备注\n".encode(), "no_names"),
        ("日期,金额\n周一,30\n".encode(), "no_names"),
        (("今晚照常打牌，" + "请大家互相转告" * 5 + "。").encode(), "no_names"),
        (b"a" * (2 * 1024 * 1024 + 1), "roster_too_large"),
        (b"Mary\n" * 5001, "roster_too_long"),
        (b"a\n" * 1_000_000, "roster_too_long"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_roster_is_refused(data, code):
    assert code_of(data) == code


def test_five_thousand_rows_fit_under_a_title_and_a_header():
    assert len(names("报名表\n姓名\n".encode() + b"Mary\n" * 5000)) == 5000


PIECES = [
    "姓名",
    "姓",
    "名",
    "序号",
    "刘洋",
    "Mary",
    "#接龙",
    "1.",
    "2",
    "①",
    "十十、",
    "sep=",
    "（",
    "例",
    "=",
    "+",
    "🌸",
]


@settings(deadline=None, max_examples=300)
@given(st.binary() | st.lists(st.sampled_from([*PIECES, *'\n\n\n\t,;、 "'])).map(lambda parts: "".join(parts).encode()))
def test_anything_at_all_gives_names_or_a_refusal(data):
    try:
        people = names(data)
    except Unreadable:
        return
    assert people
    assert all(name.strip() for name in people)
