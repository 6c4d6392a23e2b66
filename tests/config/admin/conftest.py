import pytest
from django.test import Client

from accounts.site.models import SiteSettings
from accounts.site.selectors import cache_settings
from accounts.site.services import change_settings
from tests.support.tasks import lose_tasks
from tests.tables.conftest import party
from tests.tournaments.conftest import plan_night, start_night, wait

__all__ = ["party", "plan_night", "start_night", "wait"]


@pytest.fixture(autouse=True)
def _no_pauses_and_default_settings(transactional_db, settings):
    settings.DIZHU_PACE = 0
    lose_tasks()
    yield
    cache_settings(SiteSettings(pk=1))


@pytest.fixture
def configure():
    """`configure(maintenance=True)`"""
    return lambda **values: change_settings(None, **values)


@pytest.fixture
def browser_of():
    """`browser_of(user)` reads pages in English; `browser_of()` is an anonymous visitor."""

    def make(user=None):
        client = Client()
        client.cookies["django_language"] = "en"
        if user:
            client.force_login(user)
        return client

    return make


@pytest.fixture
def boss(make_user):
    return make_user("站长", is_staff=True, is_superuser=True)


@pytest.fixture
def admin(browser_of, boss):
    return browser_of(boss)
