"""Bundling style sheets, listing a module's imports, and translation catalogs. Names are relative to `STATIC_URL`."""

import posixpath
import re
from pathlib import Path
from typing import Final
from urllib.parse import quote

from django.conf import settings
from django.contrib.staticfiles import finders
from django.http import HttpRequest
from django.templatetags.static import static
from django.utils import translation
from django.views.i18n import JavaScriptCatalog

_SMALL_PICTURE: Final = 4096  # characters; up to this size, inlining is cheaper than a request
_CSS_REFERENCE: Final = re.compile(r'^@import "(?P<sheet>[\w./-]+)";|url\("(?P<picture>[\w.][\w./-]*)"\)', re.MULTILINE)
_JS_IMPORT: Final = re.compile(r'^(?:import|export) (?:[^;"]*? from )?"(\.[\w./-]+)";', re.MULTILINE)
# Only a comment that has its lines to itself, because one after code cannot be told from a string without a parser.
_COMMENT_LINES: Final = re.compile(r"^ *(?://.*|/\*(?:[^*]|\*(?!/))*\*/)$", re.MULTILINE)
_OUR_FOLDERS: Final = ("site/", "tables/")  # the files of libraries are sent as they are


def catalog_name(language: str) -> str:
    """This file is not on the disk. It is generated from the language's `djangojs.mo`."""
    return f"site/catalog.{language}.js"


def catalogs() -> dict[str, str]:
    return {catalog_name(language): language for language, _name in settings.LANGUAGES}


def text_of(name: str) -> str:
    """A static file's text as it is sent."""
    if language := catalogs().get(name):
        with translation.override(language):
            return JavaScriptCatalog(packages=["config"]).get(HttpRequest()).text
    text = _bundled(name) if name.endswith(".css") else _source(name)
    return _without_comments(text) if name.startswith(_OUR_FOLDERS) and name.endswith((".css", ".js")) else text


def modules_under(*entries: str) -> list[str]:
    """These modules and all that they import, nearest first. A dynamic `import()` is not followed."""
    found = list(entries)
    for name in found:
        imported = dict.fromkeys(_resolve(name, path) for path in _JS_IMPORT.findall(_source(name)))
        found.extend([module for module in imported if module not in found])
    return found


def _without_comments(text: str) -> str:
    """Comments are a fifth of a page's download. Their lines stay, so an error's line number is the source's."""
    return _COMMENT_LINES.sub(lambda comment: "\n" * comment[0].count("\n"), text)


def _bundled(name: str) -> str:
    """A style sheet with its imports and small pictures inlined."""

    def fill_in(reference: re.Match[str]) -> str:
        if reference["sheet"]:
            return _bundled(_resolve(name, reference["sheet"]))
        return f'url("{_picture_url(_resolve(name, reference["picture"]))}")'

    return _CSS_REFERENCE.sub(fill_in, _source(name))


def _picture_url(name: str) -> str:
    if name.endswith(".svg") and len(drawing := " ".join(_source(name).split())) <= _SMALL_PICTURE:
        return "data:image/svg+xml," + quote(drawing, safe=" /:=,<>()")
    return static(name)


def _resolve(name: str, relative: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(name), relative))


def _source(name: str) -> str:
    path = finders.find(name)
    if path is None:
        raise FileNotFoundError(f"There is no static file {name}")
    return Path(path).read_text("utf-8")
