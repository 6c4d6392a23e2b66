"""Every path and name that the manual puts in backquotes must exist, so a rename cannot leave the manual behind."""

import json
import pkgutil
import re
from functools import cache

from config.openapi.views import document
from tests.system.docs.pages import API_PAGES, MANUAL, ROOT, prose

PACKAGES = ("accounts", "config", "engine", "tables", "tournaments", "tests")
FOLDERS = (*PACKAGES, "docs", "examples", "templates", ".ci")
SOURCE_SUFFIXES = {".py", ".js", ".html", ".conf", ".toml", ".yaml", ".service"}
# Names from other programs, and examples of what a user types.
FOREIGN = {
    "DEAL",
    "Secure",
    "ignore_startup_parameters",
    "max_connections",
    "set_real_ip_from",
    "limit_conn",
    "limit_req",
    "dou_dizhu",
    "sync_detailed",
}


def quoted(pattern, pages=MANUAL):
    """Each page's name with each span of code that matches."""
    found = {(page.name, span) for page in pages for span in re.findall(r"`([^`]+)`", prose(page))}
    matching = sorted((name, span) for name, span in found if re.fullmatch(pattern, span))
    assert matching
    return matching


@cache
def words_of_the_source():
    files = [
        ROOT / "Makefile",
        ROOT / "pyproject.toml",
        *(path for name in FOLDERS for path in (ROOT / name).rglob("*")),
    ]
    texts = [
        path.read_text("utf-8") for path in files if path.suffix in SOURCE_SUFFIXES and "migrations" not in path.parts
    ]
    return set(re.findall(r"\w+", " ".join([*texts, *(path.name for path in files)])))


def is_importable(name):
    try:
        pkgutil.resolve_name(name)
    except (ImportError, AttributeError):
        return False
    return True


def test_every_path_exists():
    paths = quoted(rf"({'|'.join(FOLDERS)})/[\w./@-]*", set(MANUAL) - set(API_PAGES))  # the API's are URLs
    assert [(page, path) for page, path in paths if not any(ROOT.glob(path.replace("NAME", "*").rstrip("/")))] == []


def test_every_dotted_name_can_be_imported():
    names = [(page, span.split()[-1]) for page, span in quoted(rf"(python -m )?({'|'.join(PACKAGES)})(\.[a-zA-Z_]+)+")]
    assert [(page, name) for page, name in names if not name.endswith("NAME") and not is_importable(name)] == []


def test_every_class_constant_and_field_is_in_the_source():
    names = quoted(r"[A-Z][A-Za-z_]{3,}(\.\w+)?|[a-z]+(_[a-z]+)+")
    known = words_of_the_source() | FOREIGN | json.loads(document())["components"]["schemas"].keys()
    assert [(page, name) for page, name in names if not set(name.split(".")) <= known] == []


def test_every_make_target_exists():
    targets = set(re.findall(r"^([\w-]+):", (ROOT / "Makefile").read_text("utf-8"), re.MULTILINE))
    named = {
        name
        for page in MANUAL
        for name in re.findall(r"(?:^ *|`)make ([a-z-]+)(?=`| +ARGS| +#|$)", page.read_text("utf-8"), re.MULTILINE)
    }
    assert "test" in named
    assert named <= targets
