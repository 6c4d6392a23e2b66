"""Reading and writing JSON with msgspec, which can also encode the engine's structs directly."""

from collections.abc import Mapping
from itertools import chain
from typing import IO, Any

import msgspec
from django.core.exceptions import RequestDataTooBig
from django.utils.functional import Promise
from django.utils.translation import gettext as _
from rest_framework.parsers import BaseParser
from rest_framework.renderers import BaseRenderer

from accounts.common import bounds
from accounts.common.errors import Refused


def _as_text(value: object) -> str:
    if isinstance(value, str | Promise):  # lazy translations, and Django's subclasses of str
        return "".join(str(value))
    raise NotImplementedError


encode = msgspec.json.Encoder(enc_hook=_as_text).encode


def decode(text: bytes | str) -> Any:
    """Parses a client's JSON. Raises `Refused` if it is malformed or nested too deeply."""
    try:
        value = msgspec.json.decode(text)
    except (msgspec.DecodeError, UnicodeError):
        raise Refused("malformed_json", _("That is not valid JSON.")) from None
    except RecursionError:
        raise _too_deep() from None
    has_few_brackets = isinstance(text, str) and text.count("{") + text.count("[") <= bounds.JSON_DEPTH
    if not has_few_brackets and _is_too_deep(value):
        raise _too_deep()
    return value


def plain(value: object) -> Any:
    """Converts structs and lazy translations into plain dicts, lists and strings, as a `JSONField` needs."""
    return msgspec.json.decode(encode(value))


class JSONRenderer(BaseRenderer):
    media_type = "application/json"
    format = "json"
    charset = None

    def render(
        self, data: Any, accepted_media_type: str | None = None, renderer_context: Mapping[str, Any] | None = None
    ) -> bytes:
        return b"" if data is None else encode(data)


class JSONParser(BaseParser):
    media_type = "application/json"

    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> Any:
        body = stream.read(bounds.BODY_BYTES + 1)
        if len(body) > bounds.BODY_BYTES:
            raise RequestDataTooBig
        return decode(body)


def _is_too_deep(value: object) -> bool:
    level: list[Any] = [[value]]
    for _depth in range(bounds.JSON_DEPTH + 1):
        inside = chain.from_iterable(each.values() if isinstance(each, dict) else each for each in level)
        if not (level := [each for each in inside if isinstance(each, (dict, list))]):
            return False
    return True


def _too_deep() -> Refused:
    return Refused("malformed_json", _("JSON may be nested at most %(depth)d deep.") % {"depth": bounds.JSON_DEPTH})
