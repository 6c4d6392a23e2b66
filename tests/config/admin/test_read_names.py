"""The admin's pages name people and things, in the reader's language."""

from datetime import timedelta

import pytest
from django.utils import timezone
from django.utils.html import strip_tags

from accounts.sanctions import services
from accounts.site.models import AuditEntry
from accounts.site.services import write_audit_log
from tables.moderation.models import Report


@pytest.fixture
def read(admin):
    admin.cookies["django_language"] = "zh-hans"
    return lambda path: strip_tags(admin.get(f"/admin/{path}").text)


def test_hands_and_tables_go_by_their_players(read, party):
    table = party()
    names = " / ".join(user.display_name for user in table.users)
    for path in ("tables/table/", "tables/hand/", f"tables/hand/{table.hand.pk}/change/"):
        assert names in read(path)
        assert table.id not in read(path)


def test_the_audit_log_names_what_was_acted_on(read, boss, party, make_user):
    table, guest = party(), make_user("guest:4da3", display_name="张伟", is_guest=True)
    report = Report.objects.create(subject=guest, table=table.row, reason="abuse")
    services.impose(boss, guest, "mute", "骂人")
    for action, target in (("void_hand", table.hand), ("close_table", table.row), ("dismiss_report", report)):
        write_audit_log(boss, action, target)
    report.delete()

    page = read("site/auditentry/")

    assert "用户 张伟" in page
    assert page.count(table.users[0].display_name) == 2
    assert "举报（已删除）" in page
    assert table.id not in page
    assert "guest:" not in page
    assert "骂人" in read("site/auditentry/?q=张伟")


def test_an_entrys_details_are_worded(read, admin, boss, configure, make_user):
    def latest():
        return read(f"site/auditentry/{AuditEntry.objects.latest('pk').pk}/change/")

    sanction = services.impose(boss, make_user(), "ban", "<i>作弊</i>", lasting=timedelta(days=3))
    assert f"{timezone.localtime(sanction.until):%d日 %H:%M}".lstrip("0") in latest()
    assert "&lt;i&gt;作弊" in latest()
    services.lift(boss, sanction)
    assert f"类型: {sanction.get_kind_display()}" in latest()
    configure(sign_up_open=False)
    assert ": 否" in latest()
    assert "sign_up_open" not in latest()


def test_namesakes_are_told_apart(read, make_user):
    namesakes = [make_user(f"roster:{number}", display_name="张伟", is_guest=True) for number in range(2)]
    assert all(f"张伟#{user.pk}" in read("accounts/user/") for user in namesakes)


def test_the_players_are_told_the_reason_for_a_void_and_a_closing(admin, party):
    table = party(hands=2)
    admin.post(f"/admin/tables/hand/{table.hand.pk}/do/void_hand/", {"reason": "发错牌"})
    admin.post(f"/admin/tables/table/{table.id}/do/close_table/", {"reason": "场地关门"})

    assert [ruling["reason"] for ruling in table.snapshot()["rulings"]] == ["发错牌", "场地关门"]
