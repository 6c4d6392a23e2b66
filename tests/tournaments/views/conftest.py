import pytest
from django.test import Client


@pytest.fixture
def browse(settings):
    """`browse(user)` is that person's browser, in English; `browse()` is an anonymous visitor's."""

    def open_browser(user=None, language="en"):
        client = Client()
        client.cookies[settings.LANGUAGE_COOKIE_NAME] = language
        if user:
            client.force_login(user)
        return client

    return open_browser
