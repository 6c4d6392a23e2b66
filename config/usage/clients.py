"""Naming the client that sent an API request. A name is the client's own text, so it is cut short and cleaned."""

import re
from functools import lru_cache
from typing import Final
from urllib.parse import unquote_to_bytes

from django.conf import settings
from django.http import HttpRequest

MAX_NAME: Final = 40
# No client's own name has brackets.
SITE: Final = "(site)"
UNNAMED: Final = "(unnamed)"
OTHERS: Final = "(others)"

_MAX_READ: Final = 9 * MAX_NAME  # a Chinese character takes nine when it is percent-encoded
_PRODUCT: Final = re.compile(r"[^/ (;]*")
_NOT_IN_A_NAME: Final = re.compile(r"[^\w .:+-]")
_HOST: Final = re.compile(r"https?://([^/?#]+)")


def name_of(request: HttpRequest) -> str:
    """The product in the User-Agent. Every browser calls itself Mozilla, so a web page is named by its host."""
    headers = request.META
    page = _HOST.match(headers.get("HTTP_ORIGIN") or headers.get("HTTP_REFERER", ""))
    host = page[1][:_MAX_READ] if page else None
    is_ours = settings.SESSION_COOKIE_NAME in request.COOKIES or (host and host == headers.get("HTTP_HOST"))
    if is_ours and "HTTP_AUTHORIZATION" not in headers:
        return SITE
    product = _product(headers.get("HTTP_USER_AGENT", "")[:_MAX_READ])
    return _product(host) if host and product == "Mozilla" else product


@lru_cache(maxsize=512)
def _product(text: str) -> str:
    """iOS percent-encodes an app's name, and others send it in UTF-8, which reaches us as Latin-1."""
    raw = _PRODUCT.findall(text.strip(" "))[0].encode("latin-1", "ignore")
    name = _NOT_IN_A_NAME.sub("", unquote_to_bytes(raw).decode(errors="ignore"))
    return name[:MAX_NAME].strip() or UNNAMED
