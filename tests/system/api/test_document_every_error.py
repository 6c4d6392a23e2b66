"""The API's manual must list each code that the source can answer with, and no other."""

import ast
import fnmatch
import re

from accounts.clubs.rosters import wording as roster_wording
from accounts.common import error_views
from tables.wording.hands import REFUSALS
from tests.support import ROOT
from tests.system.docs.pages import API_PAGES

APPS = ("accounts", "config", "tables", "tournaments")
NODES = [node for app in APPS for file in (ROOT / app).rglob("*.py") for node in ast.walk(ast.parse(file.read_bytes()))]


def name_of(node):
    return getattr(node, "id", None) or getattr(node, "attr", None)


def texts(node):
    """The strings that an expression can be, with `*` for what is filled in."""
    if isinstance(node, ast.JoinedStr):
        return {"".join(part.value if isinstance(part, ast.Constant) else "*" for part in node.values)}
    if isinstance(node, ast.IfExp):
        return texts(node.body) | texts(node.orelse)
    return {node.value} if isinstance(node, ast.Constant) and isinstance(node.value, str) else set()


def refusal_classes():
    found, classes = {"Refused": []}, [node for node in NODES if isinstance(node, ast.ClassDef)]
    while new := {c.name: c.body for c in classes if c.name not in found and found.keys() & map(name_of, c.bases)}:
        found |= new
    return found


def raised_codes():
    classes = refusal_classes()
    calls = [node for node in NODES if isinstance(node, ast.Call) and name_of(node.func) in classes]
    inside = [node for body in classes.values() for statement in body for node in ast.walk(statement)]
    calls += [node for node in inside if isinstance(node, ast.Call) and name_of(node.func) == "__init__"]
    codes = set()
    for call in calls:
        place = 1 if name_of(call.func) == "InvalidField" else 0
        for code in call.args[place : place + 1] + [word.value for word in call.keywords if word.arg == "code"]:
            codes |= texts(code)
    return codes


def spelt_out_codes():
    """Those of errors that are written as they are sent."""
    bodies = [node for node in NODES if isinstance(node, ast.Dict)]
    fields = [{name: value for key, value in zip(b.keys, b.values, strict=True) for name in texts(key)} for b in bodies]
    return {code for body in fields if {"code", "message"} <= body.keys() for code in texts(body["code"])}


def source_codes():
    by_status = {code for code, _message in error_views._BY_STATUS.values()}
    return raised_codes() | spelt_out_codes() | by_status | set(REFUSALS) | set(roster_wording.ERRORS)


def documented_codes():
    sections = [page.read_text("utf-8").partition("\n## Error codes")[2].partition("\n## ")[0] for page in API_PAGES]
    rows = [line.split("|")[2] for line in "\n".join(sections).splitlines() if line.startswith("|")]
    return set(re.findall(r"`([a-z_]+)`", " ".join(rows)))


def test_codes_are_found_in_each_form_that_the_source_uses():
    assert {"stale_turn", "invalid_room_code", "damaged_table", "csrf_failed", "throttled", "too_low"} <= source_codes()


def test_every_code_is_documented():
    documented = documented_codes()

    assert sorted(code for code in source_codes() if not fnmatch.filter(documented, code)) == []


def test_no_code_outlives_its_source():
    documented = documented_codes()

    assert documented == {match for code in source_codes() for match in fnmatch.filter(documented, code)}
