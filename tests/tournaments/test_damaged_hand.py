import pytest

from tables.live import table as live_table
from tables.models import Hand, Table


@pytest.fixture(params=["swiss", "duplicate"])
def night(start_night, request):
    started = start_night(6, format=request.param, hands_per_round=2)
    Hand.objects.filter(table=started.tables()[0]).update(deal={})
    live_table._cache.clear()
    return started


def test_the_organiser_sees_it_and_voids_it_and_the_night_goes_on(night):
    damaged = night.tables()[0]
    assert [table["damaged"] for table in night.get("overview")["results"]] == [True, False]
    night.do("void-hand", table=damaged, hand_number=1, reason="记录损坏")
    player = Table.objects.get(id=damaged).seats.first().user
    snapshot = night.client(player).get(f"/api/v1/tables/{damaged}/").json()
    assert snapshot["hand_number"] == 2 or snapshot["outcome"]["headline"]["code"] == "voided"
    night.wait(1)
    night.play_to_the_end()
    assert night.row.status == "finished"
    assert night.hands().filter(voided=True).count() == 1


def test_the_night_can_still_be_cancelled(night):
    night.rule("cancel")
    assert not Table.objects.filter(status="playing").exists()
