import os

import pytest

from tests.support.clusters import site
from tests.tables.conftest import (
    _real_commits_and_no_pauses,  # noqa: F401
    party,  # noqa: F401
    wait,  # noqa: F401
)
from tests.tournaments.conftest import (
    plan_night,  # noqa: F401
    start_night,  # noqa: F401
)


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    production = os.environ.get("DIZHU_TEST_BACKEND") == "production"
    with site(tmp_path_factory.mktemp("api"), production=production) as running:
        yield running
        assert "Traceback" not in running.output
