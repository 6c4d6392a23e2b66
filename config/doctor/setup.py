"""Findings in the settings and the data folder."""

import os
from collections.abc import Iterator
from typing import Final

from django.conf import settings

from config import home, plain_http, upkeep

_SHORTEST_KEY: Final = 50
_FEWEST_KEY_LETTERS: Final = 5


def data_folder() -> Iterator[str]:
    folder = home.location()
    try:
        if not folder.exists():
            yield f"The data folder {folder} does not exist. Check DIZHU_HOME, or start `dizhu serve`, which makes it."
            return
        home.prepare()
    except OSError as error:
        yield f"Cannot write to the data folder {folder} ({upkeep.reason(error)}). Check DIZHU_HOME and its owner."


def secret_key() -> Iterator[str]:
    path, is_given = home.secret_key_file(), bool(os.environ.get("DIZHU_SECRET_KEY"))
    try:
        key = home.existing_secret_key()
    except (OSError, UnicodeError) as error:
        yield f"Cannot read the secret key in {path} ({upkeep.reason(error)}). Check its owner, or restore a backup."
        return
    if not is_given and not path.exists():
        yield "There is no secret key. Set DIZHU_SECRET_KEY, or start `dizhu serve`, which makes one."
        return
    if len(key) < _SHORTEST_KEY or len(set(key)) < _FEWEST_KEY_LETTERS:
        place = "DIZHU_SECRET_KEY" if is_given else path
        yield f"The secret key is easy to guess. Put {_SHORTEST_KEY} or more random characters in {place}."
    if not is_given and os.name == "posix" and path.stat().st_mode & 0o077:
        yield f"Other users may read the secret key. Run: chmod 600 {path}"


def debugging() -> Iterator[str]:
    if settings.DEBUG:
        yield "DIZHU_DEBUG is on, so error pages show cards and settings. Unset it."


def https() -> Iterator[str]:
    proxies = settings.DIZHU_TRUSTED_PROXIES
    if settings.DIZHU_HTTPS and not proxies:
        yield "No proxy is trusted, so every HTTPS page redirects to itself. Set DIZHU_TRUSTED_PROXIES to its address."
    if not settings.DIZHU_HTTPS and (settings.DIZHU_PRODUCTION or proxies):
        yield "The site is not set up for HTTPS, so passwords travel in the clear. Set DIZHU_URL=https://YOUR.DOMAIN"
    if (seen := plain_http.untrusted_proxy_file()).exists():
        yield (
            f"Requests come through a proxy at {seen.read_text('utf-8')} that is not set up, so people cannot log in. "
            "Set DIZHU_URL=https://YOUR.DOMAIN and DIZHU_TRUSTED_PROXIES to your proxy's address, have it send "
            "X-Forwarded-Proto, and restart `dizhu serve`."
        )
    if any(network.prefixlen == 0 for network in proxies):
        yield "DIZHU_TRUSTED_PROXIES trusts everybody, so limits can be dodged. List only your proxy's address."
    if settings.DIZHU_HTTPS and "*" in settings.ALLOWED_HOSTS:
        yield "DIZHU_ALLOWED_HOSTS lets any host name in. Unset it: DIZHU_URL names the site."
