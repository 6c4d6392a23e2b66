import itertools

import pytest
from django.core.cache import cache
from django.utils import translation
from knox.models import AuthToken
from rest_framework.test import APIClient

from accounts.models import User

pytest_plugins = ["tests.support.haste", "tests.support.luck"]


@pytest.fixture(scope="session")
def django_db_modify_db_settings():
    """Each worker has a database of its own already (see tests/settings.py), so its name needs no suffix."""


@pytest.fixture(autouse=True)
def _fresh_cache_and_language():
    cache.clear()
    translation.deactivate()


@pytest.fixture
def make_user(db):
    """`make_user()`, or `make_user("张三", password="…", is_guest=True)`."""
    numbers = itertools.count(1)

    def make(username=None, password=None, **fields):
        return User.objects.create_user(username or f"player{next(numbers)}", password, **fields)

    return make


@pytest.fixture
def api_client(db):
    """`api_client(user)` sends JSON with that user's bearer token; `api_client()` is a stranger."""

    def make(user=None, **defaults):
        client = APIClient(enforce_csrf_checks=True, **defaults)
        client.default_format = "json"
        if user is not None:
            _, token = AuthToken.objects.create(user)
            client.credentials(HTTP_AUTHORIZATION=f"Bearer {token}")
        return client

    return make
