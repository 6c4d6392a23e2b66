"""Reading a page as a person would."""

import html
import re

from django.utils.html import strip_tags


def text_of(response):
    assert response.status_code == 200, response.status_code
    return " ".join(html.unescape(strip_tags(response.text)).split())


def page(night, route=""):
    return f"/tournaments/{night.id}/{route}"


def poll(client, response):
    """What htmx next asks for on behalf of this page."""
    url, digest = re.search(r'id="live" hx-get="([^"]+)".*?"X-Shown": "(\w+)"', response.text).groups()
    return client.get(html.unescape(url), headers={"X-Shown": digest})
