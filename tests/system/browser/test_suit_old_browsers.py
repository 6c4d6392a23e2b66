"""Our CSS and scripts against MDN's compatibility data. The language itself is held to ES2020 by tsconfig.json."""

import json
import re
from collections import defaultdict

import pytest

from tests.support import ROOT
from tests.support.requirements import require

DATA = ROOT / "node_modules" / "@mdn" / "browser-compat-data" / "data.json"
FLOOR = {"chrome_android": (86,), "safari_ios": (14, 5)}

# An older browser skips these, and loses only a nicety.
NICETIES = {
    *(":-moz-progress-bar", ":focus-visible", "@page", "accent-color", "overflow-anchor", "overscroll-behavior"),
    *("cursor: default", "cursor: pointer", "font-family: ui-monospace", "user-select: all"),
    "size",  # of `@page`: it only presets the print dialog
}

COMMENT_OR_STRING = re.compile(r'/\*.*?\*/|"(?:[^"\\\n]|\\.)*"|//[^\n]*', re.DOTALL)
OWN_NAME = re.compile(r"(?:function |const |let |^ +(?:async )?(?=\w+\(.*\) \{))(\w+)", re.MULTILINE)
NEW_CSS_SYNTAX = re.compile(r"\d(?:[dsl]v(?:[hwib]|min|max)|cq\w+|r?lh)\b|&|@media[^{]*[<>]")


def had_come(version, floor):
    return version not in (None, False, "preview") and tuple(map(int, version.lstrip("≤").split("."))) <= floor


def is_old_enough(feature, prefix=None):
    def works_in(browser, floor):
        history = feature["__compat"]["support"][browser]
        return any(
            had_come(span["version_added"], floor) and not had_come(span.get("version_removed"), floor)
            for span in (history if isinstance(history, list) else [history])
            if span.get("prefix") in (None, prefix) and not span.keys() & {"flags", "alternative_name"}
        )

    return all(works_in(browser, floor) for browser, floor in FLOOR.items())


def features_in(group):
    for name, feature in group.items():
        if name != "__compat":
            if "__compat" in feature:
                yield name.removesuffix("_static"), feature
            yield from features_in(feature)


def too_new_in(*groups):
    """A name alone does not say whose it is, so it counts only if every feature of that name is too new."""
    verdicts = defaultdict(list)
    for name, feature in (found for group in groups for found in features_in(group)):
        verdicts[name].append(is_old_enough(feature))
    return {name for name, old in verdicts.items() if not any(old)}


@pytest.fixture(scope="module")
def data():
    require(DATA.exists(), "MDN's compatibility data is not installed: run `npm install`")
    return json.loads(DATA.read_bytes())


def found_in(pattern, search):
    findings = {path.name: search(COMMENT_OR_STRING.sub("", path.read_text("utf-8"))) for path in ROOT.glob(pattern)}
    return {name: found for name, found in findings.items() if found}


def test_no_style_sheet_needs_a_newer_browser(data):
    css = data["css"]
    marks = {"selectors": r":([a-z-]+)(?![^{;}]*;)", "at-rules": r"@([a-z-]+)", "types": r"([a-z-]+)\("}
    too_new = {group: too_new_in(css[group]) for group in marks}

    def search(source):
        found = set(NEW_CSS_SYNTAX.findall(source))
        for group, pattern in marks.items():
            found |= {mark[0] for mark in re.finditer(pattern, source) if mark[1] in too_new[group]}
        for name, value in re.findall(r"(?<![\w-])([a-z][a-z-]*):\s([^;{}]+);", source):
            feature, prefix = css["properties"].get(name), "-webkit-" if f"-webkit-{name}:" in source else None
            if feature and not is_old_enough(feature, prefix):
                found.add(name)
            elif feature:
                words = feature.keys() & set(re.findall(r"[a-z-]+", value))
                found |= {f"{name}: {word}" for word in words if not is_old_enough(feature[word], prefix)}
        return found - NICETIES

    modern = "a:has(b) { inset: 0; overflow: clip; top: 1dvh; color: color-mix(); user-select: all; }"
    assert search(modern) == {":has", "inset", "overflow: clip", "1dvh", "color-mix(", "user-select"}
    assert found_in("*/static/**/*.css", search) == {}


def test_no_script_calls_what_only_a_newer_browser_has(data):
    """A call that may be missing, as in `navigator.vibrate?.()`, is allowed."""
    too_new = too_new_in(data["api"], data["javascript"]["builtins"])
    for path in ROOT.glob("*/static/**/*.js"):
        too_new -= set(OWN_NAME.findall(path.read_text("utf-8")))

    def search(source):
        return set(re.findall(r"(\w+)\(", source)) & too_new

    assert search("dialog.showModal(); structuredClone(a); node.append(b);") == {"showModal", "structuredClone"}
    assert found_in("*/static/**/*.js", search) == {}
