"""A response names only the cards that its reader holds or has seen played."""

import logging
import re
from collections import Counter

import pytest
from django.test import Client

from tests.support.tasks import work_off

CARD = re.compile(r'"([2-9TJQKA][shcd]|X|D)"')


def cards_in(text):
    return set(CARD.findall(text))


def known_to(seat, table):
    """Worked out from the stored deal and log, apart from the views that are under test."""
    deal, moves = table.hand.deal, list(table.hand.moves.all())
    known = set(deal["hands"][seat]) if seat is not None else set()
    kinds = Counter(move.action["type"] for move in moves)
    view = table.snapshot()["view"]
    for move in moves:
        swapped_to = (move.seat + deal.get("swap_direction", 0)) % 3 if kinds["swap"] == 3 else -1
        if move.action["type"] == "play" or (move.action["type"] == "swap" and swapped_to == seat):
            known |= set(move.action["cards"])
    shown = view["phase"] in ("raise", "show", "play") and view["rules"]["game"] == "classic"
    if any(move.action == {"type": "show", "value": True} for move in moves):
        known |= set(deal["hands"][view["landlord"]])
    taken = seat == view["landlord"] and (view["phase"] == "bury" or kinds["bury"])
    return known | set(deal["kitty"] if shown or taken else ())


@pytest.mark.parametrize(
    "terms",
    [
        {"preset": "room", "rules": {"mode": "swap"}},
        {"preset": "wild"},
        {"people": 4, "rules": {"game": "chuxiong", "players": 4}},
    ],
    ids=["classic", "wild", "chuxiong"],
)
def test_no_response_or_log_line_holds_a_hidden_card(party, api_client, make_user, caplog, terms):
    caplog.set_level(logging.INFO)
    table = party(**terms)
    readers = {**dict(enumerate(table.clients)), None: api_client(make_user())}
    while table.turn:
        for seat, client in readers.items():
            text = "".join(client.get(table.url(route)).text for route in ("", "hints", "hands"))
            assert cards_in(text) <= known_to(seat, table)
            assert table.hand.seed not in text
            assert re.search(r'"landlord": ?\d', text) or not re.search(r'"wild": ?"', text)
            assert table.row.next_seed not in text
        table.step()
    work_off()
    assert not cards_in(caplog.text.replace("'", '"'))


def test_the_page_holds_only_its_readers_cards(party, make_user):
    table, browser = party(), Client()
    assert not cards_in(browser.get(f"/t/{table.id}/").text)
    browser.force_login(make_user())
    assert not cards_in(browser.get(f"/t/{table.id}/").text)
    browser.force_login(table.users[1])
    assert cards_in(browser.get(f"/t/{table.id}/").text) == set(table.hand.deal["hands"][1])


def test_the_cards_are_revealed_when_the_hand_is_over(party):
    table = party()
    assert table.snapshot()["reveal"] is None
    final = table.finish()
    assert [len(hand) for hand in final["reveal"]["hands"]] == final["view"]["counts"]


def test_the_counter_is_sent_only_where_the_table_has_one(party):
    assert party().snapshot()["view"]["counter"] is None
    assert sum(party(preset="room").snapshot()["view"]["counter"].values()) == 54 - 17
