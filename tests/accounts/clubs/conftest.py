import pytest
from django.test import Client

from accounts.clubs.models import Role
from accounts.clubs.services.clubs import create_club
from accounts.clubs.services.members import add_member


@pytest.fixture
def owner(make_user):
    return make_user("会长")


@pytest.fixture
def club(owner):
    return create_club(owner, "周五牌友会")


@pytest.fixture
def player(club, make_user):
    return add_member(club, make_user("牌友")).user


@pytest.fixture
def organiser(club, make_user):
    membership = add_member(club, make_user("管理员"))
    membership.role = Role.ORGANISER
    membership.save()
    return membership.user


@pytest.fixture
def post(club, api_client):
    """`post(owner, "settings", name="…")` calls a route of the club."""
    return lambda user, route, **body: api_client(user).post(f"/api/v1/clubs/{club.pk}/{route}/", body)


@pytest.fixture
def get(club, api_client):
    return lambda user, route="": api_client(user).get(f"/api/v1/clubs/{club.pk}/{route}")


@pytest.fixture
def refusal():
    return lambda response: (response.status_code, response.json()["code"])


@pytest.fixture
def roles(club):
    return lambda: dict(club.memberships.values_list("user__display_name", "role"))


@pytest.fixture
def browser_of(db):
    def make(user=None):
        browser = Client()
        browser.cookies["django_language"] = "en"
        if user:
            browser.force_login(user)
        return browser

    return make
