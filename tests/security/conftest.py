import pytest

from accounts.site import live_settings
from accounts.site.models import SiteSettings
from tests.security.world import World
from tests.tournaments.conftest import plan_night, wait

__all__ = ["plan_night", "wait"]


@pytest.fixture
def world(plan_night, make_user, api_client):
    yield World(plan_night, make_user, api_client)
    live_settings.adopt(SiteSettings(pk=1))
