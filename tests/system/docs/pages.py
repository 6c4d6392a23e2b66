"""Reading the READMEs and the pages under docs/."""

import re

from tests.support import ROOT

READMES = [ROOT / "README.md", ROOT / "README.zh.md"]
PAGES = sorted((ROOT / "docs").glob("*.md"))
CHINESE_PAGES = sorted((ROOT / "docs/zh").glob("*.md"))
API_PAGES = [ROOT / "docs/api.md", *sorted((ROOT / "docs/api").glob("*.md"))]
MANUAL = sorted({*READMES, ROOT / "CONTRIBUTING.md", *PAGES, *API_PAGES, *CHINESE_PAGES})
_BLOCK = re.compile(r"^ *```\w*\n(.*?)^ *```", re.MULTILINE | re.DOTALL)


def prose(page):
    return _BLOCK.sub("", page.read_text("utf-8"))


def links(page):
    return re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page))


def headings(page):
    """The level and the text of each."""
    return [(len(marks), text) for marks, text in re.findall(r"^(#+) (.+)", prose(page), re.MULTILINE)]


def anchors(page):
    """As GitHub makes them from the headings."""
    return {re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for _, text in headings(page)}


def commands(page):
    """Each line of each block of code, less its comment."""
    return [line.partition("#")[0].strip() for line in "".join(_BLOCK.findall(page.read_text("utf-8"))).splitlines()]
