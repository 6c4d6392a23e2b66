"""The catalogs can only hold what is marked for translation. These look for words that are not."""

import html
import re

import polib

from tests.support import ROOT

PROPER_NAMES = {"API", "AsyncAPI", "CSV", "Dizhu", "Excel", "OpenAPI", "Prometheus"}

TEMPLATE_CODE = re.compile(
    r"\{% (blocktranslate|comment)\b.*?\{% end\1 %\}|\{% block bodyclass %\}[^\n]*"
    r"|\{% block preview %\}\w+"  # the name of a file
    r"|\{%.*?%\}|\{\{.*?\}\}|\{#.*?#\}",
    re.DOTALL,
)
SPOKEN = re.compile(r'\b(?:aria-label|alt|placeholder|title)="([^"]*)"')
TAG = re.compile(r"<(code|kbd)\b.*?</\1>|<(?:\"[^\"]*\"|'[^']*'|[^>])*>", re.DOTALL)

JS_STRING = r'"(?:[^"\\\n]|\\.)*"'
JS_COMMENT = re.compile(rf"({JS_STRING}|`[^`]*`)|/\*.*?\*/|//[^\n]*", re.DOTALL)
JS_MARKED = re.compile(rf"\b(n?p?)gettext\(\s*({JS_STRING})(?:,\s*({JS_STRING}))?(?:,\s*{JS_STRING})?")
JS_PROSE = re.compile(r"""(?<!Error\()["`](?:[A-Z][a-z]*,? [a-z]|[^"`\n]*[\u4e00-\u9fff])[^"`\n]*""")


def unmarked_in_template(source):
    markup = TEMPLATE_CODE.sub("", source)
    shown = html.unescape(" ".join([TAG.sub(" ", markup), *SPOKEN.findall(markup)]))
    return set(re.findall(r"[A-Za-z]{2,}|[\u4e00-\u9fff]+", shown)) - PROPER_NAMES


def without_comments(source):
    return JS_COMMENT.sub(lambda found: found[1] or "", source)


def unmarked_in_script(source):
    return JS_PROSE.findall(JS_MARKED.sub("", without_comments(source)))


def found_in(pattern, search):
    findings = {str(path.relative_to(ROOT)): search(path.read_text("utf-8")) for path in ROOT.glob(pattern)}
    assert findings
    return {path: found for path, found in findings.items() if found}


def test_no_template_shows_words_of_its_own():
    assert unmarked_in_template('<a title="Go" href="/x">{% translate "Yes" %} {{ name }} Save</a>') == {"Go", "Save"}
    assert found_in("templates/**/*.html", unmarked_in_template) == {}


def test_no_script_shows_a_sentence_of_its_own():
    assert unmarked_in_script('say(gettext("Your turn")); say("Not now"); // "Nor this"') == ['"Not now']
    found = found_in("*/static/**/*.js", unmarked_in_script)
    # A speech.js has the words that a Chinese voice says. They are never shown, and are Chinese in every language.
    assert {path: words for path, words in found.items() if not path.endswith("/speech.js")} == {}


def test_what_a_script_marks_is_in_the_catalog_even_where_xgettext_overlooks_it():
    catalog = polib.pofile(str(ROOT / "config/locale/zh_Hans/LC_MESSAGES/djangojs.po"))
    known = {entry.msgid for entry in catalog.translated_entries()}

    def missing(source):
        calls = JS_MARKED.findall(without_comments(source))
        return {polib.unescape((second if "p" in kind else first)[1:-1]) for kind, first, second in calls} - known

    assert missing('`${pgettext("table", "Never said")}`') == {"Never said"}
    assert found_in("*/static/**/*.js", missing) == {}
