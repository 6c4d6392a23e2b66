"""Migrating an empty database takes seconds, so it is done once, and each test that needs one gets a copy."""

import shutil
import tempfile
from hashlib import sha256
from pathlib import Path

from filelock import FileLock

from tests.support import ROOT

PACKAGES = ("accounts", "config", "tables", "tournaments")


def template(name, make):
    """The folder that `make(folder)` filled. It is made again when a migration or a pinned version changes."""
    sources = sorted(path for package in PACKAGES for path in (ROOT / package).glob("**/migrations/*.py"))
    version = sha256(b"".join(path.read_bytes() for path in [*sources, ROOT / "constraints.txt"])).hexdigest()[:12]
    folder = ROOT / ".pytest_cache" / "templates" / f"{name}-{version}"
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.parent / f"{name}.lock"):
        if not folder.exists():
            for outdated in folder.parent.glob(f"{name}-*"):
                shutil.rmtree(outdated)
            with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
                draft = Path(scratch, name)
                draft.mkdir()
                make(draft)
                draft.rename(folder)
    return folder
