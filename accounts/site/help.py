"""The help pages at /help/. They are the players' and organisers' pages of docs/, rendered from Markdown."""

from functools import cache
from pathlib import Path, PurePosixPath
from typing import Final, NamedTuple
from urllib.parse import urlsplit

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language
from django.views.decorators.http import require_safe
from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.anchors import anchors_plugin

_FOR_PLAYERS: Final = ("playing", "daily", "puzzles", "friends")
_FOR_ORGANISERS: Final = ("organising", "tournaments", "real-cards", "teams")
PAGES: Final = _FOR_PLAYERS + _FOR_ORGANISERS

# A wheel carries docs/ inside the config package; a checkout has it at the root.
_DOCS: Final = next(path for path in (settings.PACKAGE_DIR / "docs", settings.SOURCE_DIR / "docs") if path.is_dir())
_FOLDERS: Final[dict[str, Path]] = {"en": _DOCS, "zh-hans": _DOCS / "zh"}

# Headings get the same ids as on GitHub, so a link with an anchor works in both places.
_MARKDOWN: Final = MarkdownIt("commonmark", {"html": False}).enable("table").use(anchors_plugin, max_level=3)


class _Page(NamedTuple):
    name: str
    title: str
    sections: list[tuple[str, str]]  # the id and the text of each second-level heading
    html: str  # everything below the title


@require_safe
def help_page(request: HttpRequest, name: str = PAGES[0]) -> HttpResponse:
    if name not in PAGES:
        raise Http404
    language = get_language()
    groups = [[_read(each, language) for each in group] for group in (_FOR_PLAYERS, _FOR_ORGANISERS)]
    return render(request, "site/help.html", {"page": _read(name, language), "groups": groups})


@cache
def _read(name: str, language: str) -> _Page:
    _, title, _, *body = _MARKDOWN.parse((_FOLDERS[language] / f"{name}.md").read_text("utf-8"))
    sections = [
        (str(token.attrs["id"]), body[index + 1].content)
        for index, token in enumerate(body)
        if (token.type, token.tag) == ("heading_open", "h2")
    ]
    for token in body:
        _point_at_the_site(token.children or [])
    return _Page(name, title.content, sections, _MARKDOWN.renderer.render(body, _MARKDOWN.options, {}))


def _point_at_the_site(tokens: list[Token]) -> None:
    """Replace file paths in links and pictures with URLs. A link to a page that is not served becomes plain text."""
    is_served = True
    for token in tokens:
        if token.type == "image":
            token.attrs["src"] = static(f"help/{PurePosixPath(str(token.attrs['src'])).name}")
            token.attrs["loading"] = "lazy"
        elif token.type == "link_open":
            link = urlsplit(str(token.attrs["href"]))
            name = link.path.removesuffix(".md")
            if name in PAGES:
                token.attrs["href"] = link._replace(path=reverse("help", args=[name])).geturl()
            is_served = name in PAGES or not name
            token.hidden = not is_served
        elif token.type == "link_close":
            token.hidden = not is_served
