import html
import re
from pathlib import Path
from urllib.parse import unquote, urljoin

import pytest
from django.conf import settings
from django.contrib.staticfiles import finders

from accounts.site.help import PAGES

pytestmark = pytest.mark.django_db


def article(client, address):
    response = client.get(address)
    assert response.status_code == 200, address
    return re.search(r"<article.*</article>", response.text, re.DOTALL)[0]


@pytest.fixture(params=[code for code, _ in settings.LANGUAGES])
def reader(request, client):
    client.cookies[settings.LANGUAGE_COOKIE_NAME] = request.param
    return client


def test_the_help_is_in_the_readers_language(client):
    assert "<h1>怎么玩</h1>" in article(client, "/help/")
    client.cookies[settings.LANGUAGE_COOKIE_NAME] = "en"
    assert "<h1>Playing</h1>" in article(client, "/help/")


@pytest.mark.parametrize("name", PAGES)
def test_every_link_leads_to_a_help_page_and_a_heading(reader, name):
    here = f"/help/{name}/"
    links = re.findall(r'href="([^"]*)"', article(reader, here))
    assert links
    for link in links:
        address, _, anchor = urljoin(here, html.unescape(link)).partition("#")
        assert address.startswith("/help/")
        target = article(reader, address)
        assert not anchor or f'id="{unquote(anchor)}"' in target, link


@pytest.mark.parametrize("name", PAGES)
def test_every_picture_is_a_small_static_file(reader, name):
    pictures = re.findall(r'src="([^"]*)"', article(reader, f"/help/{name}/"))
    assert pictures
    for picture in pictures:
        assert Path(finders.find(picture.removeprefix(settings.STATIC_URL))).stat().st_size < 60_000


@pytest.mark.parametrize("name", PAGES)
def test_no_markdown_is_left_unrendered(reader, name):
    assert re.findall(r"\*\*|\]\(|\|--|\.md\b", article(reader, f"/help/{name}/")) == []


def test_a_link_to_a_page_that_is_not_served_becomes_plain_text(client):
    assert "这一局没有公平发牌的证明，" in article(client, "/help/playing/")


@pytest.mark.parametrize("name", ["deploying", "nothing"])
def test_other_pages_are_not_served(client, name):
    assert client.get(f"/help/{name}/").status_code == 404


def test_the_footer_links_to_the_help(client):
    assert 'href="/help/"' in client.get("/").text.partition("<footer")[2]
