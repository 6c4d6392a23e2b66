"""Not even a superuser learns a live hand or an unrevealed seed."""

import html
import logging
import re
import sys

import pytest
from django.conf import settings
from django.contrib.admin import site
from django.db import connection
from django.test import RequestFactory
from django.test.utils import CaptureQueriesContext
from django.views.debug import technical_500_response

from tables.models import Hand, LedgerEntry, Table

SECRET_COLUMNS = ('"seed"', '"next_seed"', '"deal"', '"script"', '"tables_move"')
LISTS = ["accounts/user", "clubs/club", "tables/table", "tables/hand", "tables/ledgerentry", "tournaments/tournament"]


def walk(client):
    """Follows every link, starting from the lists, and returns the pages by URL."""
    pages, ahead = {}, [f"/admin/{name}/" for name in LISTS]
    while ahead:
        if (url := ahead.pop()) not in pages:
            response = client.get(url)
            assert response.status_code == 200, url
            pages[url] = response.text
            found = map(html.unescape, re.findall(r'href="(/admin/[^"]+)"', response.text))
            ahead += [link for link in found if link.removeprefix("/admin/").startswith(tuple(LISTS))]
    return pages


def test_no_page_shows_or_even_reads_a_seed_or_a_deal(admin, party, start_night):
    party().step()
    night = start_night(6, format="duplicate", rounds=1, hands_per_round=2)
    night.play_table(night.tables()[0], hands=1)
    held = Hand.objects.get(ended_at__isnull=False)
    assert not held.released
    seeds = {*Hand.objects.values_list("seed", flat=True), *Table.objects.values_list("next_seed", flat=True)}
    seeds |= {seed for table in Table.objects.exclude(script=None) for seed in table.script["seeds"]}

    with CaptureQueriesContext(connection) as queries:
        pages = walk(admin)

    assert f"/admin/tables/hand/{held.pk}/do/void_hand/" in pages
    assert [url for url, page in pages.items() if any(seed in page for seed in seeds)] == []
    assert [query["sql"] for query in queries if any(column in query["sql"] for column in SECRET_COLUMNS)] == []
    assert not re.search(r"[+-]\d+ / ", pages[f"/admin/tables/hand/{held.pk}/change/"])
    assert "Nothing was found" in pages["/admin/tables/ledgerentry/"]
    assert admin.get(f"/admin/tables/ledgerentry/{LedgerEntry.objects.first().pk}/change/").status_code == 404


@pytest.mark.parametrize(
    ("name", "field"),
    [("tables/hand", "seed"), ("tables/hand", "table__next_seed"), ("tables/table", "next_seed")],
)
def test_a_url_cannot_probe_a_seed(admin, party, name, field):
    party()
    seed = {"tables/hand": Hand, "tables/table": Table}[name].objects.values_list(field, flat=True).get()
    for probe in ({field: seed}, {f"{field}__startswith": seed[:1]}, {"deal__icontains": "X"}, {"_to_field": field}):
        assert admin.get(f"/admin/{name}/", probe).status_code == 400
    assert not admin.get(f"/admin/{name}/", {"q": seed}).context["cl"].result_list
    with CaptureQueriesContext(connection) as queries:
        for column in range(-3, 6):
            assert admin.get(f"/admin/{name}/", {"o": column}).status_code == 400
        assert admin.get(f"/admin/{name}/", {"all": "", "_facets": ""}).status_code == 200
    assert not any(re.search(r'seed"|COUNT\((?!\*)', query["sql"]) for query in queries)


@pytest.mark.parametrize(
    ("name", "lookup"),
    [
        ("accounts/user", "password__startswith"),
        ("accounts/user", "recovery_digest__gte"),
        ("clubs/club", "invite_code"),
        ("tables/ledgerentry", "user__password__startswith"),
        ("tables/ledgerentry", "hand__seed__gte"),
        ("tables/table", "visibility__regex"),
    ],
)
def test_a_url_holds_only_the_lists_own_filters(admin, name, lookup):
    assert admin.get(f"/admin/{name}/", {lookup: "a"}).status_code == 400


def test_autocomplete_answers_nobody(admin):
    for model, field in (("seat", "table"), ("seat", "user"), ("move", "hand")):
        query = {"app_label": "tables", "model_name": model, "field_name": field}
        assert admin.get("/admin/autocomplete/", query).status_code == 403


def test_no_admin_class_names_a_secret_field():
    secrets = {"seed", "next_seed", "next_randomness", "client_randomness", "deal", "script", "scores"}
    secrets |= {"password", "recovery_digest", "invite_code"}
    for each in site._registry.values():
        names = [*each.list_display, *each.list_filter, *each.search_fields, *getattr(each, "detail_fields", ())]
        assert secrets.isdisjoint(part for name in names for part in re.findall(r"[a-z]+(?:_[a-z]+)*", str(name))), each


def test_no_library_has_pages_of_its_own():
    assert {model._meta.app_label for model in site._registry}.isdisjoint({"knox", "auth", "account", "sessions"})


def failure():
    cards = " ".join(["Ks"] * 3)
    try:
        try:
            raise KeyError(cards)
        except KeyError as cause:
            raise ValueError(cards) from cause
    except ValueError:
        return sys.exc_info()


def test_a_log_line_gives_an_errors_kind_and_place_but_not_its_text():
    error, seed = failure(), "ab" * 32
    record = logging.LogRecord("celery", logging.ERROR, "", 0, "At %s: %r", (seed, error[1]), error)
    style = settings.LOGGING["formatters"]["line"]
    formatter = logging.config.DictConfigurator({}).configure_formatter(dict(style))
    line = formatter.format(record)
    assert "KeyError" in line
    assert "in failure" in line
    assert "Ks Ks" not in line
    assert seed not in line


@pytest.mark.parametrize("accept", ["text/html", "text/plain"])
def test_the_debugging_page_shows_no_variable(accept):
    page = technical_500_response(RequestFactory().get("/", HTTP_ACCEPT=accept), *failure()).text
    assert "ValueError" in page
    assert "Ks Ks" not in page
