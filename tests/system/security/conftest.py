import pytest

from accounts.site.models import SiteSettings
from accounts.site.selectors import cache_settings
from tests.system.security.world import World
from tests.tournaments.conftest import plan_night, wait

__all__ = ["plan_night", "wait"]


@pytest.fixture
def world(plan_night, make_user, api_client):
    yield World(plan_night, make_user, api_client)
    cache_settings(SiteSettings(pk=1))
