import pytest

from accounts.common.errors import Refused
from accounts.friends.services import block
from accounts.models import Sanction, User
from accounts.services import deletion
from tables.chat import services
from tables.chat.selectors import at_table
from tables.models import Seat
from tables.moderation.models import Report

DAY = 24 * 3600


@pytest.fixture
def is_free(api_client):
    def try_to_take(user):
        body = {"username": user.username.upper(), "password": "bomb-and-rocket"}
        return api_client().post("/api/v1/auth/register/", body).json().get("code") != "username_taken"

    return try_to_take


def test_a_report_outlasts_its_reporter_without_their_words(party, report, is_free):
    table = party()
    table.post(0, "chat", text="再见")
    table.post(1, "chat", text="笨蛋")
    report(table, comment="他骂人")

    deletion.delete(table.users[0])

    assert list(Report.objects.values_list("reporter", "comment", "lines__text")) == [(None, "", "笨蛋")]
    assert is_free(table.users[0])


def test_an_open_report_keeps_its_chat_and_the_username_until_it_is_dismissed(party, report, desk, is_free):
    table = party()
    rude = table.users[1]
    table.post(1, "chat", text="笨蛋")
    url = f"/moderation/reports/{report(table).json()['id']}/"

    deletion.delete(rude)
    deletion.finish_pending()

    assert rude.display_name in desk.get("/moderation/").text
    assert "笨蛋" in desk.get(url).text
    assert "deleted:" not in desk.get(f"/moderation/people/{rude.pk}/").text
    assert not is_free(rude)
    desk.post(url, {"status": "dismissed"})
    deletion.finish_pending()
    assert not Report.objects.exists()
    assert is_free(rude)


@pytest.mark.parametrize("kind", ["mute", "rename", "ban"])
def test_a_sanction_keeps_the_username_until_it_ends(make_user, sanction, wait, is_free, kind):
    person = make_user("rude")
    sanction(person, kind)

    deletion.delete(person)

    assert Sanction.objects.get().is_in_force
    assert not is_free(person)
    wait(DAY)
    deletion.finish_pending()
    assert not Sanction.objects.exists()
    assert not User.objects.get(pk=person.pk).is_active
    assert is_free(person)


def test_a_deleted_account_is_banned_on_an_upheld_report(party, report, desk, sanction, wait, is_free):
    table = party()
    rude, report_id = table.users[1], report(table).json()["id"]
    deletion.delete(rude)
    desk.post(f"/moderation/reports/{report_id}/", {"status": "upheld"})
    deletion.finish_pending()

    sanction(rude, "ban", lasting="")

    wait(2 * DAY)
    deletion.finish_pending()
    assert not is_free(rude)


def test_a_deletion_that_a_crash_cut_short_is_finished(party, is_free):
    user = party().users[1]
    deletion.close(user)

    deletion.finish_pending()

    assert Seat.objects.get(user=user).auto_play
    assert User.objects.get(pk=user.pk).display_name == "已注销用户"
    assert is_free(user)


def test_a_request_that_was_let_in_before_the_deletion_stores_nothing(party):
    table = party()
    user = table.users[1]
    place = at_table(table.id, user)
    deletion.delete(user)

    for request in (lambda: services.say(place, text="还在"), lambda: block(user, table.users[0].pk)):
        with pytest.raises(Refused, match="account_deleted"):
            request()


def test_a_merged_guest_stores_nothing_and_leads_to_the_account(make_user, browser_of, sanction):
    account = make_user()
    guest = make_user(is_guest=True, is_active=False, merged_into=account)

    assert browser_of().get(f"/players/{guest.pk}/").url == f"/players/{account.pk}/"
    with pytest.raises(Refused, match="account_deleted"):
        block(guest, account.pk)
    sanction(guest, "mute")
    assert Sanction.objects.get().user == account
