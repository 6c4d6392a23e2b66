import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags

from accounts.clubs.services.clubs import create_club
from accounts.common.admin import ReadOnlyAdmin
from accounts.sanctions import services
from accounts.site.models import AuditEntry
from tables.admin import TableAdmin
from tables.models import Hand, Table
from tables.moderation.models import Report
from tests.config.admin.test_keep_secrets import LISTS
from tournaments.daily.models import Day, Try
from tournaments.models import Tournament
from tournaments.teams.models import Team

ALL_LISTS = [*LISTS, "site/auditentry"]


def listed(admin, name, **query):
    return list(admin.get(f"/admin/{name}/", query).context["cl"].result_list)


def test_users_are_found_by_any_name_or_kind(admin, make_user):
    member, guest = make_user("Alice", display_name="阿丽"), make_user(is_guest=True)
    for text in ("ＡＬＩ", "阿", f"#{member.pk}"):
        assert listed(admin, "accounts/user", q=text) == [member]
    assert listed(admin, "accounts/user", kind="guest", state="") == [guest]


def test_tables_hands_and_entries_are_found(admin, party):
    over, playing, waiting = party(), party(), party(ready=False)
    over.finish()
    assert listed(admin, "tables/table") == [waiting.row, playing.row, over.row]
    assert listed(admin, "tables/table", status="playing") == [playing.row]
    assert listed(admin, "tables/table", status="finished") == [over.row]
    assert listed(admin, "tables/table", q=waiting.row.code) == [waiting.row]
    assert listed(admin, "tables/table", user=over.users[0].pk) == [over.row]
    assert listed(admin, "tables/hand", state="playing") == [playing.hand]
    assert listed(admin, "tables/hand", q=over.id) == listed(admin, "tables/hand", user=over.users[1].pk) == [over.hand]
    assert sum(entry.amount for entry in listed(admin, "tables/ledgerentry", hand=over.hand.pk)) == 0
    assert [entry.user for entry in listed(admin, "tables/ledgerentry", q=over.users[2].username)] == [over.users[2]]


def test_tournaments_are_found_by_kind(admin, plan_night):
    plain, cards, teams = (plan_night().row for _ in range(3))
    Tournament.objects.filter(pk=cards.pk).update(venue="cards")
    Team.objects.bulk_create(Team(tournament=teams, name=name, key=name) for name in "甲乙")
    nightly = Tournament.objects.get(pk=plain.pk)
    nightly.pk, nightly.club, nightly.created_by = "open20300101", None, None
    nightly.save()
    for kind, tournament in (("cards", cards), ("teams", teams), ("nightly", nightly)):
        assert listed(admin, "tournaments/tournament", kind=kind) == [tournament]


def test_a_daily_is_listed_with_its_players_and_on_their_page(admin, party):
    table = party()
    day = Day.objects.create(date="2030-01-31", game="classic", par_table=table.row)
    Try.objects.create(day=day, user=table.users[0], table=table.row)
    [found] = listed(admin, "daily/day", q="2030-01", user=table.users[0].pk)
    assert (found, found.player_count, found.finisher_count) == (day, 1, 0)
    assert listed(admin, "daily/day", user=table.users[1].pk) == []
    page = strip_tags(admin.get(f"/admin/accounts/user/{table.users[0].pk}/change/").text)
    assert "Friends: 0 Dailies played: 1 Puzzles solved / tried: 0 / 0" in " ".join(page.split())


def test_paging_reaches_each_row_once(admin, party, wait, monkeypatch):
    monkeypatch.setattr(ReadOnlyAdmin, "list_per_page", 2)
    for visibility in ("public", "unlisted", "public", "unlisted", "public"):  # all at one instant
        party(1, ready=False, visibility=visibility)
    seen = [table for page in (1, 2, 3) for table in listed(admin, "tables/table", p=page)]
    assert sorted(table.pk for table in seen) == sorted(Table.objects.values_list("pk", flat=True))


def test_a_long_list_is_counted_only_some_pages_ahead(admin, boss, monkeypatch):
    monkeypatch.setattr(ReadOnlyAdmin, "list_per_page", 1)
    entries = AuditEntry.objects.bulk_create(AuditEntry(actor=boss, action="set_role") for _ in range(30))
    assert "At least 20 in all" in admin.get("/admin/site/auditentry/").text
    assert "30 in all" in admin.get("/admin/site/auditentry/?p=20").text
    assert listed(admin, "site/auditentry", p=30) == entries[:1]


def test_a_rows_page_links_to_the_lists_that_belong_to_it(admin, start_night):
    night = start_night(3)
    user, [table_id] = night.players[0], night.tables()
    page = admin.get(f"/admin/accounts/user/{user.pk}/change/").text
    assert all(f'"/admin/{name}/?user={user.pk}"' in page for name in ALL_LISTS if name != "accounts/user")
    assert listed(admin, "tournaments/tournament", table=table_id) == [night.row]
    [club] = listed(admin, "clubs/club", user=user.pk)
    assert club.member_count == night.row.club.memberships.count()


def test_a_new_column_is_one_name(admin, party, monkeypatch):
    def cost():
        with CaptureQueriesContext(connection) as queries:
            assert 'class="field-host' in admin.get("/admin/tables/table/").text
        return len(queries)

    monkeypatch.setattr(TableAdmin, "list_display", (*TableAdmin.list_display, "host"))
    party(1, ready=False)
    before = cost()
    party(1, ready=False)
    assert cost() == before


def test_a_list_costs_the_same_with_more_rows(admin, party, plan_night, configure, boss):
    def grow():
        party(1, bots=2, rules={"mode": "speed"}).finish()
        plan_night()
        configure(name="牌室")

    def cost():
        with CaptureQueriesContext(connection) as queries:
            assert all(listed(admin, name) for name in ALL_LISTS)
        assert all(" LIMIT " in query["sql"] for query in queries if "COUNT(*)" in query["sql"])
        return len(queries)

    grow()
    before = cost()
    grow()
    assert cost() == before


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL plans by the rows that it has")
def test_no_long_list_is_sorted_without_an_index(admin):
    with CaptureQueriesContext(connection) as queries:
        for name in ("tables/table", "tables/hand", "tables/ledgerentry", "accounts/user", "site/auditentry"):
            listed(admin, name)
        listed(admin, "tables/table", status="finished")
    with connection.cursor() as cursor:
        for sql in [query["sql"] for query in queries]:
            assert "TEMP B-TREE FOR ORDER BY" not in str(cursor.execute(f"EXPLAIN QUERY PLAN {sql}").fetchall()), sql


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL plans by the rows that it has")
def test_no_search_reads_every_hand_or_table(admin, party):
    table = party()
    user, club = f"user={table.users[0].pk}", f"club={create_club(table.users[0], '牌友会').pk}"
    searches = {
        "tables/table": ["q=123456", "q=abc", user, club],
        "tables/hand": ["q=1", "q=abc", user, f"table={table.id}", "state=playing", "state=held", "state=voided"],
        "tables/ledgerentry": ["q=1", "q=abc", user, f"hand={table.hand.pk}", "kind=reversal"],
    }
    with CaptureQueriesContext(connection) as queries:
        for name, each in searches.items():
            assert {admin.get(f"/admin/{name}/?{search}").status_code for search in each} == {200}
    with connection.cursor() as cursor:
        for sql in [query["sql"] for query in queries]:
            assert not re.search("SCAN (?!subquery)", str(cursor.execute(f"EXPLAIN QUERY PLAN {sql}").fetchall())), sql


def test_reports_and_sanctions_are_found(admin, boss, party):
    table = party()
    reporter, rude, other = table.users
    abuse = Report.objects.create(reporter=reporter, subject=rude, table=table.row, reason="abuse")
    closed = Report.objects.create(subject=other, table=table.row, reason="name", status="upheld")
    mute, ban = services.impose(boss, rude, "mute", "骂人"), services.impose(boss, other, "ban", "作弊")
    assert listed(admin, "moderation/report") == [closed, abuse]
    for query in ({"q": reporter.username}, {"q": rude.display_name}, {"status": "open"}, {"reason": "abuse"}):
        assert listed(admin, "moderation/report", **query) == [abuse]
    assert (listed(admin, "accounts/sanction", q="骂"), listed(admin, "accounts/sanction", kind="ban")) == (
        [mute],
        [ban],
    )


def test_odd_input_is_never_a_server_error(admin):
    for name in [*ALL_LISTS, "moderation/report", "accounts/sanction"]:
        for key in ("q", "p", "user", "status"):
            for value in ("\0", "9" * 18, "9" * 30, "²'"):
                assert admin.get(f"/admin/{name}/", {key: value}).status_code in {200, 302, 400, 404}
        assert admin.get(f"/admin/{name}/{'9' * 30}/change/").status_code == 404


def test_a_damaged_table_is_still_listed(admin, party):
    party()
    Table.objects.update(rules={"game": "poker"})
    Hand.objects.update(rules=[1])
    assert listed(admin, "tables/table")
    assert listed(admin, "tables/hand")


def test_names_stay_text(admin, make_user):
    club = create_club(make_user(display_name="<i>甲</i>"), "<i>乙</i>", "<i>丙</i>")
    for url in ("/admin/accounts/user/", "/admin/clubs/club/", f"/admin/clubs/club/{club.pk}/change/"):
        page = admin.get(url).text
        assert "&lt;i&gt;" in page
        assert "<i>" not in page


def test_staff_without_rights_see_no_list(browser_of, make_user):
    staff, member = browser_of(make_user(is_staff=True)), browser_of(make_user())
    for name in [*ALL_LISTS, "site/sitesettings"]:
        assert staff.get(f"/admin/{name}/").status_code == 403
        assert member.get(f"/admin/{name}/").url.startswith("/admin/login/")
