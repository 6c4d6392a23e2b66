"""A hand of 癞子 through the API."""

from engine.record import replay


def test_raises_are_secret_and_a_reading_from_check_can_be_played(party):
    table = party(preset="wild", hands=1)
    deal = table.hand.deal
    landlord = next(seat for seat, hand in enumerate(deal["hands"]) if deal["wild"] in "".join(hand + deal["kitty"]))
    for _ in range(3):
        [seat] = table.turn
        table.act(seat, {"type": "call" if seat == landlord else "pass"})

    table.act(0, {"type": "raise", "value": 4})
    assert [table.snapshot(seat)["view"]["raises"][0] for seat in range(3)] == [4, None, None]
    for seat in (2, 1):
        table.act(seat, {"type": "raise", "value": 1})
    table.act(landlord, {"type": "show", "value": False})

    view = table.snapshot(landlord)["view"]
    lowest = view["hand"][-1]
    plain = {"type": "play", "cards": [view["wild_cards"][0], lowest]}
    verdict = table.post(landlord, "check", action=plain).json()
    assert (verdict["legal"], verdict["code"]) == (False, "wild_ranks_missing")
    [reading] = verdict["readings"]
    assert table.act(landlord, reading["action"]).json()["view"]["to_beat"] == reading["move"]
    assert reading["move"]["stands_for"] == [None, lowest[0]]

    final = table.finish()
    record = table.records()[0]
    assert record["actions"][7]["as"] == [lowest[0]]
    assert replay(record).proved
    assert final["status"] == "finished"
