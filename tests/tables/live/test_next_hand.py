import pytest

from tests.support.tasks import work_off


@pytest.fixture
def table(party, wait, settings):
    """A table in the pause after its first hand. The clock is stopped."""
    settings.DIZHU_PACE = 1
    table = party(hands=3)
    table.play_hand()
    work_off()
    return table


def ask(table, *seats, **body):
    for seat in seats:
        assert table.post(seat, "next-hand", **body).status_code == 200
    work_off()
    snapshot = table.snapshot()
    return snapshot["deal_number"], snapshot["next_hand_ready"]


def test_the_next_hand_is_dealt_as_soon_as_all_have_asked(table):
    assert ask(table, 2, 0, 2) == (1, [0, 2])
    assert ask(table, 1) == (2, [])


def test_nobody_waits_for_a_player_on_auto_play(table):
    table.post(2, "auto-play")
    assert ask(table, 0, 1) == (2, [])


def test_a_late_request_does_not_count_for_a_later_hand(table):
    ask(table, 0, 1, 2)
    assert ask(table, 0) == (2, [])
    table.play_hand()
    assert ask(table, 1, deal_number=1) == (2, [])
    assert ask(table, 1, deal_number=2) == (2, [1])


def test_a_spectator_cannot_ask(table, make_user, api_client):
    assert api_client(make_user()).post(table.url("next-hand")).status_code == 403
