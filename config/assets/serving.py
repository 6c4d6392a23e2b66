"""The middleware that serves static files, and the view of the web app manifest."""

import gzip
import re
from collections.abc import Callable
from contextlib import closing
from functools import cached_property
from io import BytesIO
from pathlib import PurePath, PurePosixPath
from typing import Final, NamedTuple

from cachetools import cachedmethod
from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.templatetags.static import static
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe
from servestatic import ServeStatic

from accounts.site.selectors import current_settings
from config.assets import texts

_TEXT_TYPES: Final = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_TAKES_GZIP: Final = re.compile(r"\bgzip\b(?!\s*;\s*q=0(?:\.0*)?\s*(?:,|$))")

_FELT_DARK: Final = "#0d3b2e"


class _Body(NamedTuple):
    plain: bytes
    compressed: bytes


_bodies: dict[str, _Body] = {}


class StaticStorage(StaticFilesStorage):
    """Django's, but it works out each file's URL only once. A page asks for several."""

    @cachedmethod(lambda self: self._urls)
    def url(self, name: str | None) -> str:
        return super().url(name)

    @cached_property
    def _urls(self) -> dict[object, str]:
        return {}


class StaticMiddleware:
    """Serves text files from memory, bundled and compressed on the first request. ServeStatic serves the rest.

    ServeStatic itself compresses only during `collectstatic`, and we don't want operators to need that step. Its own
    middleware is async, and our requests are not.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self._get_response = get_response
        self._paths = _find_files()
        self._servestatic = ServeStatic(None, max_age=settings.DIZHU_STATIC_MAX_AGE)

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if not request.path_info.startswith(settings.STATIC_URL):
            return self._get_response(request)
        if settings.DEBUG:
            self._paths = _find_files()
        name = request.path_info.removeprefix(settings.STATIC_URL)
        if request.method not in ("GET", "HEAD") or not (name in self._paths or name in texts.catalogs()):
            return self._get_response(request)
        if PurePosixPath(name).suffix not in _TEXT_TYPES:
            return self._respond_with_file(request, self._paths[name])
        if name not in _bodies or settings.DEBUG:
            _bodies[name] = _prepare(name)
        return _respond(request, name)

    def _respond_with_file(self, request: HttpRequest, path: str) -> HttpResponse:
        found = self._servestatic.get_static_file(path, request.path_info).get_response(request.method, request.META)
        with closing(found.file or BytesIO()) as file:
            return HttpResponse(file.read(), status=found.status, headers=dict(found.headers))


def _find_files() -> dict[str, str]:
    """The path of each static file, by its name."""
    files = [file for finder in finders.get_finders() for file in finder.list(None)]
    return {PurePath(name).as_posix(): storage.path(name) for name, storage in reversed(files)}


def _prepare(name: str) -> _Body:
    plain = texts.text_of(name).encode()
    return _Body(plain, gzip.compress(plain, mtime=0))


def _respond(request: HttpRequest, name: str) -> HttpResponse:
    headers = {
        "Content-Type": f"{_TEXT_TYPES[PurePosixPath(name).suffix]}; charset=utf-8",
        "Cache-Control": f"max-age={settings.DIZHU_STATIC_MAX_AGE}, public, immutable",
        "Vary": "Accept-Encoding",
    }
    content = _bodies[name].plain
    if _TAKES_GZIP.search(request.headers.get("Accept-Encoding", "")):
        content, headers["Content-Encoding"] = _bodies[name].compressed, "gzip"
    return HttpResponse(content, headers={**headers, "Content-Length": str(len(content))})


@require_safe
@cache_control(max_age=3600)
def manifest(request: HttpRequest) -> JsonResponse:
    """What a phone needs to put the site on its home screen."""
    # The icon has a wide margin, so it also works when a launcher crops it ("maskable").
    icons = [
        {"src": static(f"site/icon-{side}.png"), "sizes": f"{side}x{side}", "type": "image/png", "purpose": purpose}
        for side in (192, 512)
        for purpose in ("any", "maskable")
    ]
    description = {
        "name": current_settings().name,
        "description": _("Play Dou Dizhu online"),
        "lang": get_language(),
        "start_url": "/",
        "display": "standalone",
        "theme_color": _FELT_DARK,
        "background_color": _FELT_DARK,
        "icons": icons,
    }
    return JsonResponse(description, content_type="application/manifest+json")
