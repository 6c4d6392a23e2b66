import gzip
import re

import pytest
from django.template import Context, Template
from django.templatetags.static import static

from config.assets import texts
from config.assets.fingerprint import fingerprint
from tests.support import ROOT


@pytest.fixture(autouse=True)
def _serve_static_files(settings):
    settings.MIDDLEWARE = [settings.STATIC_MIDDLEWARE, *settings.MIDDLEWARE]


@pytest.mark.parametrize(
    ("accepted", "encoding"),
    [
        ("gzip, deflate, br", "gzip"),
        ("br;q=1, gzip;q=0.5", "gzip"),
        ("gzip;q=0, br", None),
        ("identity", None),
        ("", None),
    ],
)
def test_a_module_is_sent_compressed_if_welcome_and_kept_for_good(client, accepted, encoding):
    response = client.get(static("tables/table.js"), headers={"Accept-Encoding": accepted})
    body = gzip.decompress(response.content) if encoding else response.content

    assert (response.get("Content-Encoding"), response["Vary"]) == (encoding, "Accept-Encoding")
    assert body.decode() == texts.text_of("tables/table.js")
    assert response["Cache-Control"].startswith("max-age=31536000")


def test_comments_are_left_out_and_every_line_of_code_keeps_its_number(settings, tmp_path):
    code = ['const url = "https://a/*b*/"; // after code', "/** @type {A} */ (b).c(); /* and */", "let d = 2 * 3;"]
    lines = ["/**", " * What it is. */", code[0], "  // why", code[1], "  /** @type {D} */", code[2]]
    for folder in ("tables", "library"):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "a.js").write_text("\n".join(lines))
    settings.STATICFILES_DIRS = [tmp_path]

    assert texts.text_of("tables/a.js").split("\n") == [line if line in code else "" for line in lines]
    assert texts.text_of("library/a.js").split("\n") == lines


def test_every_style_sheet_arrives_whole_with_its_pictures(client):
    names = [path.as_posix().partition("/static/")[2] for path in ROOT.glob("*/static/**/*.css")]
    sheets = {name: client.get(static(name)).text for name in names}

    assert sheets["tables/cards.css"] in sheets["site/site.css"]
    assert 'url("data:image/svg+xml,<svg' in sheets["site/home.css"]
    for name, sheet in sheets.items():
        assert "@import" not in sheet, name
        for address in re.findall(r'url\("(?!data:)(.*?)"\)', sheet):
            assert client.head(address).status_code == 200, name


@pytest.mark.parametrize(("language", "is_chinese"), [("zh-hans", True), ("en", False)])
def test_a_catalog_has_the_language_of_its_address_whatever_the_cookie(client, language, is_chinese):
    client.cookies["django_language"] = "en" if is_chinese else "zh-hans"
    assert ('"Play is paused.": "\\u' in client.get(static(texts.catalog_name(language))).text) == is_chinese


@pytest.mark.django_db
@pytest.mark.parametrize("name", ["site/nothing.js", "site/catalog.fr.js", "site/../site/site.css", "site/"])
def test_what_is_not_a_static_file_is_not_found(client, settings, name):
    assert client.get(settings.STATIC_URL + name).status_code == 404


def test_a_page_announces_each_import_once_and_no_mere_type(settings, tmp_path):
    sources = {
        "a.js": '/** @import { T } from "./types.js" */\nimport {\n  b,\n} from "./in/b.js";\nimport "./c.js";\n',
        "in/b.js": 'import { a } from "../a.js";\nexport { c } from "../c.js";\nexport const word = "./no.js";\n',
        "c.js": "",
        "later.js": 'import * as d from "./in/d.js";\n',
        "in/d.js": "",
    }
    (tmp_path / "in").mkdir()
    for name, source in sources.items():
        (tmp_path / name).write_text(source)
    settings.STATICFILES_DIRS = [tmp_path]

    head = Template('{% load assets %}{% module "a.js" "later.js" %}').render(Context())
    assert re.findall(rf'{settings.STATIC_URL}(.*?)"', head) == ["a.js", "later.js", "in/b.js", "c.js", "in/d.js"]


@pytest.mark.parametrize("changed", ["tables/static/tables/a.js", "config/locale/zh_Hans/LC_MESSAGES/djangojs.mo"])
def test_a_changed_file_or_translation_changes_the_addresses(tmp_path, changed):
    before = fingerprint(tmp_path)
    (tmp_path / changed).parent.mkdir(parents=True)
    (tmp_path / changed).write_text("new")
    assert fingerprint(tmp_path) != before
