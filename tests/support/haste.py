"""What keeps the tests quick: the order in which they run, and work that is done once instead of for each."""

import gc
import subprocess
import sys

import pytest
from django.db import connection, transaction
from django.test import TransactionTestCase
from filelock import FileLock

from engine.catalog import GAMES
from tests.support import ROOT

LONGEST_FOLDERS = ["faults", "packaging", "docs", "browser", "security", "config"]
MADE_BY_MIGRATING = {"django_content_type", "auth_permission"}


def pytest_addoption(parser):
    parser.addoption("--first-cases", action="store_true", help="run only the first case of each parametrized test")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_setupnodes():
    """Compiles the games' experts side by side, before the workers start. Each would otherwise compile them all."""
    code = "import sys; from engine.catalog import GAMES; GAMES[sys.argv[1]].warm_up()"
    with FileLock(ROOT / ".pytest_cache" / "compiling.lock"):  # two runs may start together
        for compiling in [subprocess.Popen([sys.executable, "-c", code, name]) for name in GAMES]:
            compiling.wait()


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    """File by file, so that a file's tests share its servers, and the longest first, so that workers end together."""

    def place(item):
        folder = next(part for part in item.path.relative_to(config.rootpath).parts[1:] if part != "system")
        return [*LONGEST_FOLDERS, folder].index(folder), item.path

    items.sort(key=place)
    if config.getoption("first_cases"):
        firsts = {(item.path, item.originalname): item for item in reversed(items)}
        config.hook.pytest_deselected(items=list(set(items) - set(firsts.values())))
        items[:] = [item for item in items if firsts[item.path, item.originalname] is item]


def pytest_collection_finish():
    gc.freeze()  # the collector need not walk what is loaded by now
    gc.set_threshold(10_000)


@pytest.fixture(scope="session", autouse=True)
def _quick_flush():
    """After each test that commits, Django's own flush would take longer than the test to remake every permission."""

    def flush(_test_case):
        with transaction.atomic(), connection.cursor() as cursor:
            for table in set(connection.introspection.django_table_names()) - MADE_BY_MIGRATING:
                cursor.execute(f'DELETE FROM "{table}"')

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(TransactionTestCase, "_fixture_teardown", flush)
        yield
