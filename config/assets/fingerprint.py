"""A hash of all static files. The settings import this module, so it must not use Django."""

import hashlib
from importlib.metadata import version
from pathlib import Path
from typing import Final

_OWN_FILES: Final = (
    "config/assets/*.py",
    "config/locale/*/*/djangojs.mo",
    *(f"{app}/static/**/*.*" for app in ("config", "tables", "tournaments")),
)
_PACKAGES_WITH_FILES: Final = ("django", "django-htmx", "drf-spectacular-sidecar")


def fingerprint(source_dir: Path) -> str:
    """This is the prefix of every static URL, so browsers can cache files for ever and relative imports still work."""
    digest = hashlib.sha256(" ".join(map(version, _PACKAGES_WITH_FILES)).encode())
    for pattern in _OWN_FILES:
        for path in sorted(source_dir.glob(pattern)):
            digest.update(path.read_bytes())
    return digest.hexdigest()[:10]
