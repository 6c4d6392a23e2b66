"""Read by the settings, so it uses nothing of Django's."""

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
    """Part of every static URL, so that browsers may keep the files for good and modules need no rewriting."""
    digest = hashlib.sha256(" ".join(map(version, _PACKAGES_WITH_FILES)).encode())
    for pattern in _OWN_FILES:
        for path in sorted(source_dir.glob(pattern)):
            digest.update(path.read_bytes())
    return digest.hexdigest()[:10]
