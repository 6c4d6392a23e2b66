import re

from tests.system.docs.pages import CHINESE_PAGES, MANUAL, PAGES, READMES, ROOT, anchors, links


def resolves(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


def test_every_link_leads_to_a_file_and_a_heading():
    pages = [*MANUAL, ROOT / "CHANGELOG.md"]
    assert [(page.name, link) for page in pages for link in links(page) if not resolves(page, link)] == []


def test_each_readme_lists_every_page_in_its_own_language_if_there_is_one():
    english = {page.name: page for page in PAGES}
    chinese = english | {page.name: page for page in CHINESE_PAGES}
    for readme, pages in zip(READMES, [english, chinese], strict=True):
        assert set(pages.values()) <= {ROOT / link for link in links(readme)}


def test_the_source_names_only_pages_that_exist():
    packages = [path.parent for path in ROOT.glob("*/__init__.py")] + [ROOT / "examples"]
    sources = [path for package in packages for kind in ("*.py", "*.js") for path in package.rglob(kind)]
    named = {name for path in sources for name in re.findall(r"\bdocs/([\w-]+\.md)", path.read_text("utf-8"))}
    assert named
    assert named <= {page.name for page in PAGES}
