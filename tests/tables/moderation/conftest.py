import pytest
from django.test import Client


@pytest.fixture
def moderator(transactional_db, make_user):
    return make_user("版主", is_moderator=True)


@pytest.fixture
def browser_of(transactional_db):
    """In English."""

    def open_for(user=None):
        browser = Client()
        browser.cookies["django_language"] = "en"
        if user:
            browser.force_login(user)
        return browser

    return open_for


@pytest.fixture
def desk(moderator, browser_of):
    return browser_of(moderator)


@pytest.fixture
def sanction(desk):
    def impose(user, kind, *, by=desk, **fields):
        form = {"kind": kind, "reason": "辱骂他人", "lasting": "24", **fields}
        return by.post(f"/moderation/people/{user.pk}/", form)

    return impose


@pytest.fixture
def report():
    def send(table, by=0, about=1, **fields):
        return table.post(by, "reports", **{"user": str(table.users[about].pk), "reason": "abuse", **fields})

    return send
