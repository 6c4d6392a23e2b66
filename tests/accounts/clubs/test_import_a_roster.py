import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from accounts.clubs.selectors import is_member, members_of
from accounts.clubs.services.members import add_member
from accounts.models import User
from accounts.sanctions.services import impose
from tests.support.forms import form_in


def upload(data):
    return SimpleUploadedFile("名单.csv", data)


@pytest.fixture
def send(api_client, club, owner):
    def send(route, data, **more):
        address = f"/api/v1/clubs/{club.pk}/roster/{route}/"
        return api_client(owner).post(address, {"file": upload(data), **more}, format="multipart")

    return send


@pytest.fixture
def bring(post, owner):
    return lambda text, **more: post(owner, "roster/import", text=text, **more).json()


def column(result, key):
    return [row[key] for row in result["rows"]]


def left_out(result):
    return [(row["index"], row["name"], row["reason"]) for row in result["left_out"]]


def test_a_preview_gives_the_names_and_changes_nothing(send):
    preview = send("preview", "姓名,备注\r\n刘洋,一队\r\n陈静,二队\r\n".encode("gbk")).json()
    assert (column(preview, "name"), preview["encoding"], preview["notes"]) == (["刘洋", "陈静"], "gb18030", [])
    assert User.objects.count() == 1


def test_a_preview_explains_a_doubtful_encoding_and_takes_another(send):
    data = "小猪\n阳光".encode("gbk")
    preview = send("preview", data).json()
    assert ("big5" in preview["alternatives"], preview["notes"][0]["code"]) == (True, "ambiguous_encoding")
    chosen = send("preview", data, encoding="GBK").json()
    assert (column(chosen, "name"), chosen["alternatives"], chosen["notes"]) == (["小猪", "阳光"], [], [])


def test_the_columns_can_be_chosen_and_rows_left_out(send, bring, roles):
    text = "姓名,昵称,部门\n刘洋,小猪,研发部\n陈静,阿静,销售部"
    guessed = send("preview", text.encode()).json()
    assert (guessed["name_column"], guessed["remark_columns"]) == (1, [3])
    assert guessed["columns"][1] == {"number": 2, "heading": "昵称", "example": "小猪"}
    assert column(send("preview", text.encode(), name_column=2, remark_columns=[3]).json(), "note")[0] == "研发部"
    imported = bring(text, name_column=2, remark_columns=[], skip_rows=[0])
    assert (column(imported, "note"), left_out(imported)) == ([""], [(0, "小猪", "skipped")])
    assert set(roles()) == {"会长", "阿静"}


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("会长\n刘洋", "会长"),
        ("张伟,会长\n刘洋,小猪", "张伟"),
        ("姓名,昵称\n张伟,会长\n刘洋,小猪", "张伟"),
        ("1. 张伟（会长）\n2. 刘洋", "张伟"),
    ],
)
def test_the_organisers_own_row_is_left_out_unless_it_is_put_back(bring, text, name):
    imported = bring(text)
    assert (column(imported, "name"), left_out(imported), imported["added"]) == (["刘洋"], [(0, name, "yourself")], 1)
    assert bring(text, restore_rows=[0])["added"] == 1
    assert column(bring(text), "status") == ["imported", "imported"]


def test_people_whom_the_organiser_signed_up_are_not_the_organiser(bring):
    assert bring("提交者,姓名\n会长,刘洋\n会长,陈静")["added"] == 2


def test_a_doubtful_row_can_be_put_back_and_is_not_created_twice(bring):
    text = "提交时间,姓名\n9:10,刘洋\n9:20,刘洋"
    assert left_out(bring(text)) == [(1, "刘洋", "repeated")]
    assert [bring(text, restore_rows=[1])["added"] for _ in range(2)] == [1, 0]


def test_a_muted_organiser_cannot_talk_through_names(send, owner, make_user, refusal):
    impose(make_user(is_moderator=True), owner, "mute", "辱骂")
    assert refusal(send("import", "笨蛋".encode())) == (403, "muted")


def test_what_cannot_be_read_is_refused_with_a_code(send, post, owner, refusal):
    assert refusal(send("preview", b"")) == (400, "no_names")
    assert refusal(send("import", b"a" * 3_000_000)) == (400, "roster_too_large")
    assert refusal(post(owner, "roster/preview")) == (400, "invalid_input")


def test_importing_twice_creates_nobody_twice_and_keeps_namesakes_apart(bring):
    first, second = bring("刘洋\n陈静\n刘洋"), bring("刘洋\n陈静\n刘洋")
    assert (first["added"], second["added"]) == (3, 0)
    assert column(first, "user") == column(second, "user")
    assert len(set(column(first, "user"))) == 3


def test_a_list_that_has_grown_adds_only_the_newcomers(bring):
    bring("1. 刘洋\n2. Mary Ho")
    assert column(bring("姓名\nＭＡＲＹ　ＨＯ\n刘　洋\n刘洋"), "status") == ["imported", "imported", "new"]


def test_namesakes_are_known_by_their_remarks_in_any_order(bring):
    first = column(bring("姓名,备注\n刘洋,一队\n刘洋,二队"), "user")
    assert column(bring("姓名,备注\n刘洋,三队\n刘洋,二队\n刘洋,一队"), "user")[1:] == first[::-1]


def test_a_changed_remark_is_the_same_person(bring):
    bring("1. 刘洋 晚到\n2. 陈静")
    assert bring("1. 刘洋\n2. 陈静 带水果")["added"] == 0


@pytest.mark.parametrize(("head", "one", "other"), [("手机", 13800000001, 13900000002), ("工号", 17, 18)])
def test_another_number_is_another_person(bring, head, one, other):
    assert [bring(f"姓名,{head}\n刘洋,{number}")["added"] for number in (one, other, one)] == [1, 1, 0]


def test_someone_who_has_renamed_themselves_is_still_known(bring):
    User.objects.filter(pk=column(bring("刘洋"), "user")[0]).update(display_name="洋洋")
    assert bring("刘洋")["added"] == 0


def test_a_roster_never_takes_over_an_existing_account(bring, club, member):
    created = User.objects.get(pk=column(bring("张三"), "user")[0])
    assert created != member
    assert not is_member(club.pk, member)


def test_the_organiser_decides_whether_a_member_of_the_same_name_is_meant(bring, club, member):
    add_member(club, member)
    skipped = bring("张三\n刘洋", skip_namesakes=True)
    assert (column(skipped, "status"), skipped["added"]) == (["namesake", "new"], 1)
    assert bring("张三")["added"] == 1


def test_an_unclaimed_account_that_was_removed_is_taken_back(bring, post, owner):
    (user_id,) = column(bring("刘洋"), "user")
    post(owner, f"members/{user_id}/remove")
    again = bring("刘洋")
    assert (column(again, "status"), column(again, "user"), again["added"]) == (["returning"], [user_id], 1)


@pytest.mark.slow
def test_five_thousand_are_imported_in_bulk_without_passwords(bring, club, django_assert_max_num_queries):
    with django_assert_max_num_queries(200):
        assert bring("\n".join(f"选手{number}" for number in range(5000)))["added"] == 5000
    assert not any(user.has_usable_password() for user in members_of(club))


def test_the_page_imports_what_the_preview_showed(browser_of, club, owner, roles):
    browser, data = browser_of(owner), "姓名,暱稱\n陳大文,阿文\n張美玲,小美\n黃志偉,阿偉".encode("big5")
    preview = browser.post(f"/clubs/{club.pk}/roster/", {"file": upload(data)}).url
    assert 'value="big5"' in browser.get(preview).text
    page = browser.get(preview, {"encoding": "big5", "name_column": 2, "remark_columns": 0})
    assert len(roles()) == 1
    confirmed = form_in(page, field="encoding", action=preview) | {"skip_rows": 2}
    assert "2 members were added" in browser.post(preview, confirmed, follow=True).text
    assert list(club.roster.order_by("pk").values_list("name", "note")) == [("阿文", ""), ("小美", "")]


@pytest.mark.parametrize(("ticked", "created"), [(["0", "1", "3"], ["刘洋"]), (["0", "2"], ["会长", "张三"])])
def test_the_page_ticks_doubtful_rows_and_they_can_be_unticked(browser_of, club, owner, member, ticked, created):
    add_member(club, member)
    browser = browser_of(owner)
    preview = browser.post(f"/clubs/{club.pk}/roster/", {"text": "1. 每人20元\n2. 会长\n3. 刘洋\n4. 张三"}).url
    page = browser.get(preview)
    assert re.findall(r'name="skip_rows" value="(\d)" checked', page.text) == ["0", "1", "3"]
    browser.post(preview, form_in(page, field="suggested") | {"skip_rows": ticked})
    assert list(club.roster.order_by("pk").values_list("name", flat=True)) == created


@pytest.mark.parametrize(("text", "is_open"), [("昵称,姓名\n小猪,刘洋", True), ("部门,姓名\n财务,刘洋", False)])
def test_the_picker_opens_when_columns_rival(browser_of, club, owner, text, is_open):
    page = browser_of(owner).post(f"/clubs/{club.pk}/roster/", {"text": text}, follow=True)
    assert ('<details class="panel" open>' in page.text) == is_open


def test_the_page_offers_the_columns_when_none_looks_like_names(browser_of, club, owner):
    browser = browser_of(owner)
    preview = browser.post(f"/clubs/{club.pk}/roster/", {"text": "工号,部门\n9527,研发部"}).url
    assert "工号 · 9527" in browser.get(preview).text
    assert "1 person was found" in browser.get(preview, {"name_column": 1}).text


def test_an_encoding_that_does_not_fit_can_be_switched_back(browser_of, club, owner):
    browser = browser_of(owner)
    preview = browser.post(f"/clubs/{club.pk}/roster/", {"file": upload("刘洋".encode("gbk"))}).url
    page = browser.get(preview, {"encoding": "utf-8"}).text
    assert "not in UTF-8" in page
    assert 'value="gb18030"' in page


def test_a_pasted_list_can_be_corrected_and_its_old_preview_imports_nothing(browser_of, club, owner, roles):
    browser, address = browser_of(owner), f"/clubs/{club.pk}/roster/"
    old = browser.post(address, {"text": "刘洋洋"}).url
    assert "刘洋洋" in browser.get(address, {"draft": old.split("/")[-2]}).text
    browser.post(address, {"text": "刘洋"})
    assert "has expired" in browser.post(old, follow=True).text
    assert len(roles()) == 1


def test_a_roster_gives_teams_to_new_members_and_to_those_who_had_joined(post, club, owner, player):
    text = "姓名,部门\n会长,工会\n牌友,研发部\n刘洋,财务部"
    assert post(owner, "roster/import", text=text, skip_namesakes=True).json()["team_column"] == 2
    teams = club.memberships.values_list("user__display_name", "team")
    assert dict(teams.all()) == {"会长": "工会", "牌友": "研发部", "刘洋": "财务部"}

    post(owner, "roster/import", text="姓名,部门\n刘洋,市场部")
    post(owner, "roster/import", text="姓名\n刘洋")
    assert dict(teams.all()) == {"会长": "工会", "牌友": "研发部", "刘洋": "市场部"}
