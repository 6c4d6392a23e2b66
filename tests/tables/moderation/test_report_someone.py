from accounts.clubs.services.clubs import create_club
from accounts.site.models import AuditEntry
from tables.chat.models import Line
from tables.models import Hand, Table
from tables.moderation import services
from tables.moderation.models import Report
from tables.moderation.selectors import open_report_count
from tables.moderation.services import MAX_REPORTS_PER_HOUR


def test_a_report_keeps_the_chat_after_it_is_cleaned_up(party, report, desk):
    table = party()
    table.post(1, "chat", text="<b>笨蛋</b>")
    table.post(2, "chat", preset="thanks")

    sent = report(table, comment="他骂人")
    Line.objects.all().delete()

    assert (sent.status_code, sent.json()["deal_number"], open_report_count()) == (201, 1, 1)
    assert "他骂人" in desk.get("/moderation/").text
    page = desk.get(f"/moderation/reports/{sent.json()['id']}/").text
    assert "&lt;b&gt;笨蛋&lt;/b&gt;" in page
    assert "Thank you!" in page


def test_other_talk_cannot_push_the_subjects_words_out(party, report):
    table = party()
    table.post(1, "chat", text="笨蛋")
    Line.objects.bulk_create(Line(table_id=table.id, author=table.users[2], text=str(n)) for n in range(80))

    report(table)

    assert [line.text for line in Report.objects.get().lines.all()] == ["笨蛋", *map(str, range(30, 80))]


def test_the_page_reports_and_leads_back(party, browser_of):
    table = party()
    browser, url = browser_of(table.users[0]), f"/t/{table.id}/report/"
    assert url in browser.get(f"/t/{table.id}/").text

    form = {"user": table.users[2].pk, "reason": "collusion", "deal_number": 1}
    page = browser.post(f"{url}?next=https://evil.test/", form, follow=True)

    assert (Report.objects.get().subject, Report.objects.get().hand) == (table.users[2], table.hand)
    assert "A moderator will look" in page.text
    assert page.context["destination"] == f"/t/{table.id}/"


def test_a_table_that_has_not_dealt_can_be_reported_from(party, report, desk):
    sent = report(party(ready=False), reason="name").json()

    assert sent["deal_number"] is None
    assert "No hand had been dealt" in desk.get(f"/moderation/reports/{sent['id']}/").text


def test_bad_reports_are_refused(party, report, make_user):
    table = party()
    wrong = [
        ({"about": 0}, "not_at_this_table"),
        ({"user": str(make_user().pk)}, "not_at_this_table"),
        ({"deal_number": 10**30}, "no_such_hand"),
    ]

    assert [report(table, **fields).json()["code"] for fields, _code in wrong] == [code for _fields, code in wrong]
    for fields in ({"reason": "luck"}, {"comment": "x" * 501}, {"comment": "a\0"}, {"user": "9" * 30}):
        assert report(table, **fields).status_code == 400
    assert not Report.objects.exists()


def test_an_outsider_cannot_report_from_a_clubs_table(party, make_user, api_client):
    table = party()
    Table.objects.filter(id=table.id).update(club=create_club(table.users[0], name="棋牌社"))

    answer = api_client(make_user()).post(table.url("reports"), {"user": str(table.users[0].pk), "reason": "abuse"})

    assert answer.json()["code"] == "members_only"


def test_reports_are_limited_and_a_retry_is_free(party, report, wait):
    table = party(ready=False)
    ids = [report(table, comment=str(n)).json()["id"] for n in range(MAX_REPORTS_PER_HOUR)]

    refused = report(table, comment="more")

    assert (refused.status_code, refused["Retry-After"]) == (429, "3600")
    assert report(table, comment="0").json()["id"] == ids[0]
    assert report(table, by=2).status_code == 201
    wait(3601)
    assert report(table, comment="more").status_code == 201


def test_many_accounts_share_their_addresss_limit(party, report, monkeypatch):
    monkeypatch.setattr(services, "MAX_REPORTS_PER_ADDRESS", 2)
    table = party()

    assert [report(table, by, (by + 1) % 3).status_code for by in range(3)] == [201, 201, 429]


def test_a_moderator_sees_a_clubs_reported_hand_only_once_released(party, report, desk):
    table = party()
    url = f"/moderation/reports/{report(table).json()['id']}/"
    assert desk.get(url + "replay/").status_code == 404
    table.finish()
    Table.objects.filter(id=table.id).update(club=create_club(table.users[0], name="棋牌社"))
    Hand.objects.update(released=False)
    assert desk.get(url + "replay/").status_code == 404

    Hand.objects.update(released=True)
    replay = desk.get(url + "replay/")

    assert replay.context["shown"]["record"]["deal"] == table.hand.deal
    assert replay.context["shown"]["replay"]["seat"] == 1
    assert url + "replay/" in desk.get(url).text
    assert table.id not in replay.text + desk.get(url).text
    assert desk.get(f"/t/{table.id}/hands/1/").status_code == 403


def test_the_first_verdict_stands_and_is_logged(party, report, desk, moderator):
    url = f"/moderation/reports/{report(party()).json()['id']}/"

    assert desk.post(url, {"status": "open"}).status_code == 400
    desk.post(url, {"status": "dismissed"})
    desk.post(url, {"status": "upheld"})

    assert (Report.objects.get().status, open_report_count()) == ("dismissed", 0)
    assert list(AuditEntry.objects.values_list("actor", "action")) == [(moderator.pk, "dismiss_report")]
    assert url in desk.get("/moderation/closed/").text


def test_a_moderator_cannot_see_or_close_a_report_about_themself(party, report, browser_of):
    table = party()
    table.users[1].is_moderator = True
    table.users[1].save()
    url, own = f"/moderation/reports/{report(table).json()['id']}/", browser_of(table.users[1])

    assert (own.get(url).status_code, own.post(url, {"status": "dismissed"}).status_code) == (404, 404)
    assert url not in own.get("/moderation/").text + own.get(f"/moderation/people/{table.users[1].pk}/").text


def test_an_export_never_names_the_reporter(party, report, browser_of, sanction):
    table = party()
    report(table, comment="他骂人")
    sanction(table.users[1], "mute")

    reporters, subjects = (browser_of(user).get("/accounts/export/").json() for user in table.users[:2])

    assert [sent["comment"] for sent in reporters["reports"]] == ["他骂人"]
    assert (subjects["reports"], [one["kind"] for one in subjects["sanctions"]]) == ([], ["mute"])


def test_a_second_report_brings_the_newer_chat(party, report):
    table = party()
    table.post(1, "chat", text="笨蛋")
    first = report(table).json()
    for text in ("笨蛋", "滚"):
        table.post(1, "chat", text=text)

    assert report(table).json() == report(table).json() == first
    assert [line.text for line in Report.objects.get().lines.all()] == ["笨蛋", "笨蛋", "滚"]


def test_a_second_report_keeps_a_newer_name(party, report):
    table = party()
    for name in ("坏名字", "更坏的名字"):
        table.clients[1].post("/api/v1/me/", {"display_name": name})
        report(table, reason="name")

    assert [each.subject_name for each in Report.objects.order_by("pk")] == ["坏名字", "更坏的名字"]
