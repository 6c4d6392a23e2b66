"""The sites are shared, since starting one takes longer than most faults. Each test has new people and tables."""

import pytest

pytest.register_assert_rewrite("tests.system.faults.audit", "tests.system.faults.phones")

from tests.system.faults.sites import Embedded, Production  # noqa: E402


@pytest.fixture(scope="package")
def shared_server(tmp_path_factory):
    with Embedded(tmp_path_factory.mktemp("embedded")) as site:
        yield site


@pytest.fixture(scope="package")
def shared_cluster(tmp_path_factory):
    """Its two web processes start together on an empty database, and race to migrate it."""
    with Production(tmp_path_factory.mktemp("production"), migrated=False) as site:
        yield site


@pytest.fixture
def server(shared_server):
    shared_server.mend()
    return shared_server


@pytest.fixture
def cluster(shared_cluster):
    shared_cluster.mend()
    return shared_cluster
