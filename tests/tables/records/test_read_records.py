import io
import json

import pytest

from tables.records.reading import MAX_LENGTH, BadRecord, read_entries
from tests.tables.records.running import played

RECORD = played(actions=5) | {"name": "张三"}
LINE = json.dumps(RECORD, ensure_ascii=False)
INDENTED = json.dumps(RECORD, indent=2)


def read(data):
    """Each entry's value, or the code of its fault."""
    found = []
    for entry in read_entries(io.BufferedReader(io.BytesIO(data.encode() if isinstance(data, str) else data))):
        try:
            found.append(entry.parse())
        except BadRecord as problem:
            found.append(problem.code)
    return found


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_encodings_line_ends_and_blank_lines_change_nothing(encoding, newline):
    assert read(f"\n{LINE}\n \n\n{LINE}".replace("\n", newline).encode(encoding)) == [RECORD, RECORD]
    assert read(f"{INDENTED}\n\n".replace("\n", newline).encode(encoding)) == [RECORD]


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(RECORD, indent=0),
        json.dumps(RECORD, indent="\t"),
        LINE.replace(' {"seat', '\n{"seat').replace("}]", "}\n]"),
    ],
    ids=["no indent", "tabs", "an action on each line"],
)
def test_a_record_may_be_laid_out_in_any_way(text):
    assert read(text) == [RECORD]


def test_files_may_be_joined_end_to_end():
    assert read(f"\ufeff{LINE}\n" * 2) == read(f"{INDENTED}\n" * 2) == [RECORD, RECORD]


def test_a_name_in_another_encoding_spoils_no_record():
    assert read(LINE.encode("gbk"))[0]["actions"] == RECORD["actions"]


@pytest.mark.parametrize(
    ("garbage", "code"),
    [
        pytest.param(b"hello", "bad_json", id="text"),
        pytest.param(b"{", "bad_json", id="an opening"),
        pytest.param(b'{"format": 1, "actions": [', "bad_json", id="cut short"),
        pytest.param(b"\xff\xd8\x00\x01", "bad_json", id="binary"),
        pytest.param(b"9" * 5000, "bad_json", id="a long number"),
        pytest.param(b"[" * 200_000, "too_deep", id="deep"),
        pytest.param(b"[" + b"1," * 2 * MAX_LENGTH, "too_large", id="large"),
    ],
)
def test_garbage_costs_only_its_own_line(garbage, code):
    assert read(b"\n".join([garbage, LINE.encode(), garbage, LINE.encode(), garbage])) == [
        code,
        RECORD,
        code,
        RECORD,
        code,
    ]


def test_lines_that_are_all_cut_short_are_refused_one_by_one():
    assert read("\n".join(LINE[:length] for length in range(1, 200))) == ["bad_json"] * 199


def test_a_damaged_indented_record_is_refused_once():
    assert read(INDENTED[:700]) == read(INDENTED.replace('"kitty"', "kitty")) == ["bad_json"]


def test_an_oversized_indented_record_is_refused_once():
    assert read(json.dumps(RECORD | {"notes": ["x" * 100] * (MAX_LENGTH // 50)}, indent=2)) == ["too_large"]
