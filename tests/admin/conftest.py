import pytest
from django.test import Client

from accounts.site import live_settings
from accounts.site.models import SiteSettings
from config.admin.pages.settings import change
from tests.tables.conftest import party
from tests.tasks import lose_tasks
from tests.tournaments.conftest import plan_night, start_night, wait

__all__ = ["party", "plan_night", "start_night", "wait"]


@pytest.fixture(autouse=True)
def _no_pauses_and_default_settings(transactional_db, settings):
    settings.DIZHU_PACE = 0
    lose_tasks()
    yield
    live_settings.adopt(SiteSettings(pk=1))


@pytest.fixture
def configure():
    """`configure(maintenance=True)`"""
    return lambda **values: change(None, **values)


@pytest.fixture
def browser_of():
    """`browser_of(user)` reads pages in English; `browser_of()` is a stranger."""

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
