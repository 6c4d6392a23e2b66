"""Checking environment variables before the settings load. No message shows a value, because it may be secret."""

import math
import os
from collections.abc import Iterator
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from config.settings import backends, proxies


def mistakes() -> Iterator[str]:
    if problem := backends.misconfiguration():
        yield problem
    for read in (_service_urls, proxies.address, proxies.trusted_proxies, proxies.api_origins, _pace, _time_zone):
        try:
            read()
        except ValueError as error:
            yield str(error)


def _service_urls() -> None:
    for variable in ("DATABASE_URL", "REDIS_URL"):
        if not _is_well_formed(os.environ.get(variable, "")):
            raise ValueError(
                f"{variable} is malformed. Check its port, and percent-encode any / ? # [ ] in a password."
            )


def _is_well_formed(url: str) -> bool:
    try:
        parts = urlsplit(url)
        # An unescaped delimiter in a password moves the rest of it into the path, and error messages show the path.
        return parts.port != 0 and "@" not in parts.path + parts.query + parts.fragment
    except ValueError:
        return False


def _pace() -> None:
    try:
        pace = float(os.environ.get("DIZHU_PACE", "1"))
    except ValueError:
        pace = math.nan
    if not math.isfinite(pace):
        raise ValueError("DIZHU_PACE must be a number, such as 1 or 0.5")


def _time_zone() -> None:
    try:
        ZoneInfo(os.environ.get("DIZHU_TIME_ZONE", "UTC"))
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise ValueError("DIZHU_TIME_ZONE must name a time zone, such as Asia/Shanghai") from None
