"""Every name, club text, reason and line of chat in the world is markup, a formula and a forged line at once."""

import csv
from io import BytesIO, StringIO
from urllib.parse import urlencode

import openpyxl
import pytest
from icalendar import Calendar

from tests.system.security.rights import taking
from tests.system.security.world import NAME, TEXT


def is_sound_page(response):
    return b"<x-" not in response.body and b"&gt;14;" not in response.body  # 14 is what a template makes of the name


def is_sound_csv(response):
    cells = [cell for row in csv.reader(StringIO(response.body.decode("utf-8-sig"))) for cell in row]
    return any("x-name" in cell for cell in cells) and not any(cell.startswith("=") for cell in cells)


def is_sound_workbook(response):
    cells = [cell for sheet in openpyxl.load_workbook(BytesIO(response.body)) for row in sheet.rows for cell in row]
    return any(str(cell.value).startswith(NAME) for cell in cells) and all(cell.data_type != "f" for cell in cells)


def is_sound_calendar(response):
    calendar = Calendar.from_ical(response.body)
    is_forged = any("x-forged" in part for part in calendar.walk())
    return {event["summary"] for event in calendar.walk("VEVENT")} == {NAME} and not is_forged


CHECKS = {
    "text/html": is_sound_page,
    "text/csv": is_sound_csv,
    "text/calendar": is_sound_calendar,
    "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet": is_sound_workbook,
}


def is_sound(response):
    """Anything else is never taken for a page, since the browser is told not to guess."""
    check = CHECKS.get(response.get("Content-Type", "").partition(";")[0]) if response.body else None
    return (
        response.status_code < 500
        and response["X-Content-Type-Options"] == "nosniff"
        and not any(mark in value for value in response.headers.values() for mark in ("<x-", "\n", "\r"))
        and (check is None or check(response))
    )


def test_what_people_typed_stays_text_in_every_page_file_and_header(world):
    answers = {address: world.ask(people[0], "GET", address) for address, people in taking("GET")}
    answers["an invitation"] = world.ask("anonymous", "GET", "/t/{open}/")
    showing = {address for address, answer in answers.items() if b"&lt;x-" in answer.body}

    assert [address for address, answer in answers.items() if not is_sound(answer)] == []
    assert showing >= {
        "an invitation",
        "/clubs/{club}/announcements/",
        "/clubs/{club}/members/",
        "/tournaments/{night}/standings/",
        "/moderation/reports/{report}/",
        "/admin/accounts/user/",
        "/admin/site/auditentry/{audit_entry}/change/",
    }


@pytest.mark.slow
def test_what_a_form_or_a_search_sends_back_stays_text(world):
    fields = ["q", "name", "username", "display_name", "description", "text", "code", "reason", "game", "page", "next"]
    hostile = urlencode(dict.fromkeys(fields, TEXT))
    answers = {
        (method, address): world.ask(
            people[0], method, f"{address}?{hostile}" if method == "GET" else address, body=hostile
        )
        for method in ("GET", "POST")
        for address, people in taking(method)
        if not address.startswith("/api/") and "?" not in address
    }

    assert [door for door, answer in answers.items() if not is_sound(answer)] == []
    assert b"&lt;x-text" in answers["GET", "/clubs/{club}/members/"].body
