import re

import pytest

from tests.system.docs.pages import PAGES, READMES, ROOT, anchors, links


def resolves(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


def test_every_link_leads_to_a_file_and_a_heading():
    assert [(page.name, link) for page in READMES + PAGES for link in links(page) if not resolves(page, link)] == []


@pytest.mark.parametrize("readme", READMES, ids=lambda readme: readme.name)
def test_a_readme_lists_every_page(readme):
    assert {f"docs/{page.name}" for page in PAGES} <= set(links(readme))


def test_the_source_names_only_pages_that_exist():
    packages = [path.parent for path in ROOT.glob("*/__init__.py")] + [ROOT / "examples"]
    sources = [path for package in packages for kind in ("*.py", "*.js") for path in package.rglob(kind)]
    named = {name for path in sources for name in re.findall(r"\bdocs/([\w-]+\.md)", path.read_text("utf-8"))}
    assert named
    assert named <= {page.name for page in PAGES}
