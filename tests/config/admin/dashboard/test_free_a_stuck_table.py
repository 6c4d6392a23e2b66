import re
from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone
from django.utils.html import strip_tags

from accounts.site.models import AuditEntry, SiteSettings
from config.ops.metrics import figures
from tables.live import schedule
from tables.live import table as live_table
from tables.models import Hand, LedgerEntry, Move, Table, Work
from tests.config.admin.dashboard.scraping import scrape
from tests.support.tasks import work_off
from tests.tournaments.conftest import (
    plan_night,  # noqa: F401
    start_night,  # noqa: F401
)

DAMAGE = {
    "deal": lambda table_id: Hand.objects.filter(table=table_id).update(deal={}),
    "rules": lambda table_id: Table.objects.filter(id=table_id).update(rules={"game": "bridge"}),
}


@pytest.fixture
def stall():
    """`stall(seconds)` moves the clock on while the server does nothing."""
    with time_machine.travel(timezone.now(), tick=False) as clock:
        yield lambda seconds: clock.shift(timedelta(seconds=seconds))


def remedy(operator, name, table_id):
    return operator.post(f"/admin/dashboard/tables/{table_id}/{name}/", follow=True).text


def stuck_ids(operator):
    return re.findall(r"/admin/dashboard/tables/(\w+)/void/", operator.get("/admin/").text)


def logged():
    return list(AuditEntry.objects.values_list("actor__username", "action", "target_id"))


def damage(table_id, part):
    DAMAGE[part](table_id)
    live_table._cache.clear()


def test_a_table_is_stuck_only_once_the_server_is_late(stall, party, operator):
    table = party(clock=60)
    party(1, ready=False)
    stall(59)
    assert (scrape(operator)["oldest_overdue_turn_seconds"], stuck_ids(operator)) == (0, [])
    stall(11)
    assert (scrape(operator)["oldest_overdue_turn_seconds"], stuck_ids(operator)) == (10, [])
    stall(35)
    schedule.sweep()  # queues the work again, which moves `due_at` later
    assert stuck_ids(operator) == [table.id]
    assert "A time-out is 45 s overdue." in operator.get("/admin/").text
    assert scrape(operator)["stuck_tables overdue"] == 1


def test_a_stuck_table_goes_by_its_players(stall, party, operator):
    table = party(clock=10)
    stall(50)
    names = " / ".join(user.display_name for user in table.users)
    pages = [operator.get(url).text for url in ("/admin/", f"/admin/dashboard/tables/{table.id}/void/")]
    for page in map(strip_tags, [*pages, remedy(operator, "void", table.id)]):
        assert names in page
        assert table.id not in page


@pytest.mark.parametrize("fault", [{"due_at": timezone.now() + timedelta(days=1)}, {"due_at": None, "due_work": ""}])
def test_a_nudge_brings_back_work_that_was_put_off_or_lost(stall, party, operator, fault):
    table = party(clock=10)
    Table.objects.filter(id=table.id).update(**fault)
    live_table._cache.clear()
    stall(50)
    work_off()
    assert (stuck_ids(operator), Move.objects.count()) == ([table.id], 0)
    assert "was nudged" in remedy(operator, "nudge", table.id)
    work_off()
    assert (stuck_ids(operator), Move.objects.count()) == ([], 1)
    assert logged() == [("站长", "nudge_table", table.id)]


def test_a_deal_that_maintenance_holds_back_is_not_overdue(stall, party, operator, settings):
    settings.DIZHU_SETTINGS_MAX_AGE = -1
    table = party()
    SiteSettings(pk=1, maintenance=True).save()
    table.pass_out()
    work_off()
    stall(60)
    assert stuck_ids(operator) == []
    SiteSettings.objects.update(maintenance=False)
    assert stuck_ids(operator) == [table.id]


def test_nor_is_a_deal_that_an_organiser_put_off(stall, party, operator):
    table = party()
    table.pass_out()
    Table.objects.filter(id=table.id).update(
        due_work=Work.NEXT_DEAL, added_seconds=120, due_at=timezone.now() + timedelta(seconds=120)
    )
    stall(100)
    assert stuck_ids(operator) == []
    stall(60)
    assert stuck_ids(operator) == [table.id]


def test_voiding_asks_first_and_keeps_the_hands_before(stall, party, operator):
    table = party(hands=3)
    table.play_hand()
    work_off()
    totals = table.snapshot()["totals"]
    assert "Void this table?" in operator.get(f"/admin/dashboard/tables/{table.id}/void/").text
    assert table.row.status == "playing"
    assert "was voided" in remedy(operator, "void", table.id)
    assert (table.row.status, table.hand.voided, table.snapshot()["totals"]) == ("finished", True, totals)
    assert any(totals)
    for name in ("void", "nudge"):
        assert "This table is not playing." in remedy(operator, name, table.id)
    assert logged() == [("站长", "void_table", table.id)]


def test_a_hand_that_cannot_be_settled_can_be_voided(stall, party, operator):
    table = party()
    table.play_hand()
    Hand.objects.update(players=[])
    live_table._cache.clear()
    work_off()
    stall(40)
    assert "The settlement is 40 s overdue." in operator.get("/admin/").text
    remedy(operator, "void", table.id)
    assert (table.row.status, scrape(operator)["unsettled_hands"], LedgerEntry.objects.count()) == ("finished", 0, 0)


@pytest.mark.parametrize("part", DAMAGE)
def test_a_damaged_table_shows_before_its_clock_runs_out_and_can_be_voided(stall, party, operator, part):
    table, _sound = party(clock=600), party(clock=600)
    damage(table.id, part)
    stall(20)
    figures.refresh()
    assert (stuck_ids(operator), scrape(operator)["stuck_tables damaged"]) == ([table.id], 1)
    assert "play cannot go on" in remedy(operator, "nudge", table.id)
    assert "was voided" in remedy(operator, "void", table.id)
    assert (table.row.status, table.row.due_at, table.hand.voided) == ("finished", None, True)
    assert (stuck_ids(operator), scrape(operator)["unsettled_hands"]) == ([], 0)
    assert table.clients[0].get("/api/v1/me/").json()["tables"] == []
    assert logged() == [("站长", "void_table", table.id)]


@pytest.mark.parametrize("system", ["swiss", "duplicate"])
@pytest.mark.parametrize("part", ["deal", "rules"])
def test_a_tournament_goes_on_without_a_voided_table_and_says_so(start_night, operator, part, system):  # noqa: F811
    night = start_night(6, format=system, rounds=2, hands_per_round=1)
    assert "Round 1/2" in operator.get("/admin/").text
    damaged, sound = night.tables()
    damage(damaged, part)
    for table_id in (damaged, sound):
        remedy(operator, "void", table_id)
    told = night.row.notices.order_by("pk").values_list("kind", "by__username", "table__table", "hand_number")
    assert list(told) == [("hand_voided", "站长", table_id, 1) for table_id in (damaged, sound)]
    night.wait(3)
    night.wait(3)
    assert "Round 2/2" in operator.get("/admin/").text


def test_a_tournament_is_due_and_then_late(plan_night, operator):  # noqa: F811
    night = plan_night(name="<b>周赛</b>")
    assert "&lt;b&gt;周赛" in operator.get("/admin/").text
    assert [scrape(operator)[f"tournaments {state}"] for state in ("running", "due", "late")] == [0, 1, 0]
    with time_machine.travel(night.row.starts_at + timedelta(minutes=1)):
        assert scrape(operator)["tournaments late"] == 1
        assert "Overdue" in operator.get("/admin/").text
