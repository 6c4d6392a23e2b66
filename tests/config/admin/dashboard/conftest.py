import pytest
from django.test import Client

from tables.live import presence
from tests.tables.conftest import (
    _real_commits_and_no_pauses,  # noqa: F401
    party,  # noqa: F401
    wait,  # noqa: F401
)


@pytest.fixture(autouse=True)
def _nobody_online():
    presence._online.clear()


@pytest.fixture
def browser_of(transactional_db, settings):
    def log_in(user):
        client = Client()
        client.cookies[settings.LANGUAGE_COOKIE_NAME] = "en"
        client.force_login(user)
        return client

    return log_in


@pytest.fixture
def operator(browser_of, make_user):
    return browser_of(make_user("站长", is_staff=True, is_superuser=True))
