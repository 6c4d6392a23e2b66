"""The operator's WeChat apps. Each has its own id and secret, and is off until it has both."""

import os
from collections.abc import Iterator
from typing import Final

_APPS: Final = ("official_account", "website", "mini_program", "app")


def apps() -> dict[str, dict[str, str]]:
    """Plain dicts, because Django's debug page hides the value of any key that is called "secret"."""
    pairs = {app: {part: _read(_variable(app, part)) for part in ("id", "secret")} for app in _APPS}
    return {app: pair for app, pair in pairs.items() if all(pair.values())}


def half_pairs() -> Iterator[tuple[str, str]]:
    """For each app that has only its id or only its secret: the variable that is set, and the one that is missing."""
    for app in _APPS:
        missing, given = sorted((_variable(app, "id"), _variable(app, "secret")), key=_read)
        if _read(given) and not _read(missing):
            yield given, missing


def stand_in() -> str:
    """The address of a server that plays WeChat's part, for tests."""
    return _read("DIZHU_WECHAT_STAND_IN").rstrip("/")


def _variable(app: str, part: str) -> str:
    return f"DIZHU_WECHAT_{app}_{part}".upper()


def _read(variable: str) -> str:
    return os.environ.get(variable, "").strip()
