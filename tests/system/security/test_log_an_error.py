"""Each library that logs a crash of ours, through the site's own formatter."""

import logging
import logging.config

import pytest
from django.conf import settings
from django.db import transaction
from django.test import Client
from django.urls import path, re_path

from config.celery import app

CARDS = " ".join(["Ks"] * 3)
SEED = "5e" * 32


class Awkward(Exception):
    """It cannot be pickled, so Celery logs a stand-in that quotes it."""

    def __init__(self, cards, seed):
        super().__init__(f"{cards} from {seed}")


def crash(*_arguments, **_options):
    raise ValueError(CARDS, SEED)


def crash_awkwardly():
    raise Awkward(CARDS, SEED)


urlpatterns = [path("slip/<code>/", crash), re_path("", crash)]


@pytest.fixture
def log(caplog):
    configurator = logging.config.DictConfigurator({})
    caplog.handler.setFormatter(configurator.configure_formatter(dict(settings.LOGGING["formatters"]["line"])))
    return caplog


def entries(log):
    return [line for line in log.text.splitlines() if not line.startswith(" ")]


def assert_one_discreet_entry(log):
    assert len(entries(log)) == 1
    assert "in crash" in log.text
    assert CARDS not in log.text
    assert SEED not in log.text


@pytest.mark.urls(__name__)
def test_a_view_that_crashes_is_one_entry_whatever_its_address_holds(db, log):
    assert Client(raise_request_exception=False).get("/a%0D%0AERROR%20forged%1B[2J%E2%80%A8").status_code == 500
    assert_one_discreet_entry(log)


@pytest.mark.urls(__name__)
@pytest.mark.parametrize("address", ["/slip/SECRET/", "/slip/SECRET张/?ticket=SECRET"])
def test_a_crash_names_the_route_and_not_the_secret_in_it(db, log, address):
    assert Client(raise_request_exception=False).get(address).status_code == 500
    assert "Internal Server Error: /slip/<code>/" in log.text
    assert "SECRET" not in log.text


@pytest.mark.parametrize("work", [crash, crash_awkwardly])
def test_a_task_that_crashes(log, work):
    assert app.task(work, name=f"tests.{work.__name__}", shared=False).apply().failed()
    assert_one_discreet_entry(log)


def test_an_announcement_that_crashes_after_its_commit(transactional_db, log):
    with transaction.atomic():
        transaction.on_commit(crash, robust=True)
    assert_one_discreet_entry(log)


@pytest.mark.parametrize("message", ["Exception inside application: %s", "A heartbeat failed: %r"])
def test_an_error_that_is_quoted_beside_its_traceback(log, message):
    try:
        crash()
    except ValueError as error:
        logging.getLogger("daphne.server").error(message, error, exc_info=error)
    assert_one_discreet_entry(log)


@pytest.mark.parametrize("line_break", ["\n", "\r\n", "\r", "\x0b", "\x85", "\u2028", "\x1b[1E"])
def test_no_text_can_forge_an_entry(log, line_break):
    logging.getLogger("tables").warning("%s sat down", f"张三{line_break}2026-01-01 ERROR tables: forged")

    assert len(entries(log)) == 1
    assert "张三" in log.text
    assert "\x1b" not in log.text
