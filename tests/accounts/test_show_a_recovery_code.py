from copy import deepcopy
from datetime import timedelta

import pytest
import time_machine
from django.test import Client
from django.utils import timezone

from accounts.common import codes
from accounts.services import recovery
from config.admin import first_admin
from tests.support.forms import form_in

pytestmark = pytest.mark.django_db

NEWCOMER = {"username": "李四", "password": "bomb-and-rocket"}


@pytest.fixture(params=["sign-up", "recovery", "renewal", "first admin"])
def address(request, client, member):
    """The URL of the page that will show `client` a new code."""
    match request.param:
        case "sign-up":
            return client.post("/accounts/signup/", NEWCOMER).url
        case "recovery":
            typed = {"username": "张三", "recovery_code": recovery.issue_code(member), "password": "a-new-password"}
            return client.post("/accounts/recover/", typed).url
        case "renewal":
            client.force_login(member)
            return client.post("/accounts/recovery-code/new/", {"current_password": "bomb-and-rocket"}).url
    return client.post(first_admin.new_link(), NEWCOMER).url


def test_it_survives_a_second_fetch_a_poll_and_another_language(client, address):
    client.get("/accounts/profile/")  # in another tab, before it has been seen
    code = client.get(address).context["code"]
    client.get("/api/v1/me/")
    client.get("/accounts/profile/", headers={"HX-Request": "true"})
    page = client.post("/language/", {"language": "en", "next": address}, follow=True)
    assert code in page.text
    assert "Your recovery code" in page.text


def test_it_is_shown_to_a_guest_who_taps_twice_and_loses_the_first_answer(client, member, guest):
    client.force_login(guest)
    typed = {"username": "张三", "recovery_code": recovery.issue_code(member), "password": "a-new-password"}
    typed = form_in(client.get("/accounts/recover/"), field="recovery_code") | typed
    cookies = deepcopy(client.cookies)
    client.post("/accounts/recover/", typed)
    client.cookies = cookies
    page = client.get(client.post("/accounts/recover/", typed)["Location"])
    member.refresh_from_db()
    assert codes.digest(page.context["code"]) == member.recovery_digest


def test_it_is_gone_once_the_person_goes_on(client, address):
    page = client.get(address)
    client.get(page.context["destination"])
    assert page.context["code"] not in client.get(address).text


def test_it_is_gone_after_ten_minutes(client, address):
    code = client.get(address).context["code"]
    with time_machine.travel(timezone.now() + timedelta(minutes=11)):
        assert code not in client.get(address).text


def test_no_other_browser_of_the_account_sees_it(client, address, user_in):
    other = Client()
    other.force_login(user_in(client))
    assert other.get(address).context["code"] is None


def test_one_that_has_been_replaced_is_not_shown(client, address, user_in):
    recovery.issue_code(user_in(client))
    assert client.get(address).context["code"] is None
