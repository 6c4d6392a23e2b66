import re
from datetime import timedelta

from django.db.models import Sum

from accounts.clubs.services.clubs import create_club
from accounts.clubs.services.members import add_member
from accounts.common.admin import admin_url
from accounts.sanctions import services
from accounts.site.models import AuditEntry
from tables.models import LedgerEntry, Table


def do(client, row, action, **fields):
    return client.post(
        admin_url(type(row), "change", row.pk).replace("change/", f"do/{action}/"), {"reason": "测试", **fields}
    )


def logged():
    return list(AuditEntry.objects.values_list("actor__username", "action", "target_id"))


def test_voiding_gives_the_points_back_once(admin, party):
    table = party()
    table.finish()
    assert do(admin, table.hand, "void_hand").status_code == 302
    assert do(admin, table.hand, "void_hand").status_code == 409
    assert {row["net"] for row in LedgerEntry.objects.values("seat").annotate(net=Sum("amount"))} == {0}
    assert logged() == [("站长", "void_hand", str(table.hand.pk))]
    assert '/change/">Void the hand</a>' in admin.get("/admin/site/auditentry/", {"action": "void_hand"}).text


def test_closing_a_table_needs_a_reason(admin, party):
    table = party()
    assert do(admin, table.row, "close_table", reason=" ").status_code == 200
    assert (table.row.status, logged()) == ("playing", [])
    do(admin, table.row, "close_table")
    assert table.snapshot()["status"] == "finished"
    assert table.hand.voided


def test_a_clubs_players_see_what_an_admin_did(admin, start_night, boss):
    night = start_night(3, hands_per_round=2)
    do(admin, night.hands().get(), "void_hand")
    do(admin, night.row, "cancel_tournament")
    assert night.row.status == "cancelled"
    assert [(n.kind, n.by) for n in night.row.notices.order_by("pk")] == [("hand_voided", boss), ("cancelled", boss)]


def test_a_tournaments_log_tells_of_a_table_that_was_closed(admin, start_night, boss):
    night = start_night(3, hands_per_round=3)
    [table_id] = night.tables()
    night.play_table(table_id, hands=1)
    do(admin, Table.objects.get(), "close_table")
    notice = night.row.notices.get()
    assert (notice.kind, notice.by, notice.table.table_id, notice.hand_number) == ("hand_voided", boss, table_id, 2)


def test_a_reset_is_a_recovery_code_that_is_never_logged(admin, make_user, api_client):
    user = make_user("阿丽", "the old password")
    code = re.search(r'recovery-code">([\w-]+)', admin.get(do(admin, user, "reset_password").url).text)[1]
    fields = {"username": "阿丽", "recovery_code": code, "password": "a new password"}
    assert api_client().post("/api/v1/auth/recover/", fields).status_code == 200
    assert AuditEntry.objects.get().details == {"reason": "测试"}


def test_a_role_is_given_and_taken_away(admin, browser_of, make_user):
    user = make_user()
    theirs = browser_of(user)
    for role, statuses in (("admin", [200, 200]), ("moderator", [302, 200]), ("player", [302, 403])):
        do(admin, user, "set_role", role=role)
        assert [theirs.get(url).status_code for url in ("/admin/accounts/user/", "/moderation/")] == statuses


def test_a_suspended_moderator_can_lose_the_role_and_gain_none(admin, boss, make_user):
    user = make_user(is_moderator=True)
    services.impose(boss, user, "suspension", "滥用职权", lasting=timedelta(days=1))
    assert "can only be made a player" in do(admin, user, "set_role", role="admin").text
    do(admin, user, "set_role", role="player")
    user.refresh_from_db()
    assert (user.is_moderator, user.is_superuser, user.is_active) == (False, False, False)


def test_an_admin_cannot_remove_themselves_or_reset_their_own_password(admin, boss):
    assert "Another admin must" in do(admin, boss, "reset_password").text
    assert "Another admin must" in do(admin, boss, "set_role", role="player").text
    assert "Another admin must" in do(admin, boss, "delete_account").text
    assert logged() == []


def test_deleting_an_account_obeys_the_service(admin, make_user):
    owner, member = make_user(), make_user()
    add_member(create_club(owner, "牌友会"), member)
    assert "Hand it over" in do(admin, owner, "delete_account").text
    do(admin, member, "delete_account")
    member.refresh_from_db()
    assert member.erased_at
    assert logged() == [("站长", "delete_account", str(member.pk))]


def test_only_an_admin_operates(browser_of, make_user, party):
    assert do(browser_of(make_user(is_staff=True)), party().row, "close_table").status_code == 403


def test_nothing_edits_the_log(admin, configure):
    configure(name="牌室")
    entry = AuditEntry.objects.get()
    for route in ("add", f"{entry.pk}/delete"):
        assert admin.post(f"/admin/site/auditentry/{route}/", {"post": "yes"}).status_code == 404
    admin.post(f"/admin/site/auditentry/{entry.pk}/change/", {"action": "other"})
    admin.post("/admin/site/auditentry/", {"action": "delete_selected", "_selected_action": entry.pk, "post": "yes"})
    assert logged() == [(None, "change_settings", "1")]
