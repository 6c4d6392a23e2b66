"""A page that comes in Chinese must have the same parts as the English one, and both must name real buttons."""

import re

import polib
import pytest

from accounts.site import help as site_help
from tests.system.docs.pages import CHINESE_PAGES, PAGES, ROOT, prose

CHINESE = r"[\u4e00-\u9fff]"


def outline(page):
    """For each heading: its level, and how many numbered steps, bullets, table rows and pictures are under it."""
    sections = re.split(r"^(?=#+ )", prose(page), flags=re.MULTILINE)[1:]
    parts = [r"^\d+\. ", r"^ *- ", r"^\|", r"^!\["]
    return [(text.split()[0], *(len(re.findall(part, text, re.MULTILINE)) for part in parts)) for text in sections]


def test_every_help_page_comes_in_chinese():
    assert {page.stem for page in CHINESE_PAGES} == set(site_help.PAGES)


@pytest.mark.parametrize("page", CHINESE_PAGES, ids=lambda page: page.name)
def test_both_languages_have_the_same_headings_steps_and_tables(page):
    assert outline(page) == outline(ROOT / "docs" / page.name)


def test_every_button_that_a_page_names_in_chinese_is_on_the_site():
    catalogs = (ROOT / "config/locale/zh_Hans/LC_MESSAGES").glob("*.po")
    on_the_site = "\n".join(entry.msgstr for catalog in catalogs for entry in polib.pofile(str(catalog)))
    after_its_english = {name for page in PAGES for name in re.findall(rf"\*\*\s\(({CHINESE}[^)]*)\)", prose(page))}
    tapped = {name for page in CHINESE_PAGES for name in re.findall(r"(?:点|打开|勾选)“([^”]+)”", prose(page))}

    assert "创建房间" in after_its_english & tapped
    assert [name for name in after_its_english | tapped if name not in on_the_site] == []
