import pytest

from tests.tables.ratings.playing import play


@pytest.fixture
def trio(transactional_db, make_user):
    return [make_user(name) for name in ("张三", "李四", "王五")]


@pytest.fixture
def played(trio):
    """A rated table of three hands, finished and counted."""
    return play(trio, hands=3)
