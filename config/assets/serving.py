"""The middleware that serves static files, and the view of the web app manifest."""

import asyncio
import gzip
import re
from pathlib import PurePosixPath
from typing import Final, NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.templatetags.static import static
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe
from servestatic.middleware import ServeStaticMiddleware

from accounts.site.selectors import current_settings
from config.assets import texts

_TEXT_TYPES: Final = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_TAKES_GZIP: Final = re.compile(r"\bgzip\b(?!\s*;\s*q=0(?:\.0*)?\s*(?:,|$))")

_FELT_DARK: Final = "#0d3b2e"


class _Body(NamedTuple):
    plain: bytes
    compressed: bytes


_bodies: dict[str, _Body] = {}


class StaticMiddleware(ServeStaticMiddleware):  # type: ignore[misc]
    """Serves text files from memory, bundled and compressed on the first request. ServeStatic serves the rest.

    ServeStatic itself compresses only during `collectstatic`, and we don't want operators to need that step.
    """

    async def __call__(self, request: HttpRequest) -> HttpResponseBase:
        name = self._text_file_name(request)
        if name is None:
            response: HttpResponseBase = await super().__call__(request)
            return response
        if name not in _bodies or self.autorefresh:
            _bodies[name] = await asyncio.to_thread(_prepare, name)
        return _respond(request, name)

    def _text_file_name(self, request: HttpRequest) -> str | None:
        path = request.path_info
        if not path.startswith(self.static_prefix) or request.method not in ("GET", "HEAD"):
            return None
        name = path.removeprefix(self.static_prefix)
        is_known = path in self.files or name in texts.catalogs()
        return name if is_known and PurePosixPath(name).suffix in _TEXT_TYPES else None


def _prepare(name: str) -> _Body:
    plain = texts.text_of(name).encode()
    return _Body(plain, gzip.compress(plain, mtime=0))


def _respond(request: HttpRequest, name: str) -> HttpResponse:
    headers = {
        "Content-Type": f"{_TEXT_TYPES[PurePosixPath(name).suffix]}; charset=utf-8",
        "Cache-Control": f"max-age={settings.SERVESTATIC_MAX_AGE}, public, immutable",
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
