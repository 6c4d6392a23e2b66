import io
import re

import httpx
import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from accounts.models import User
from config.admin import first_admin
from tests.support.servers import Server, eventually

FIELDS = {"username": "站长", "password": "a long password"}


def test_a_link_makes_one_admin_and_spends_the_others(browser_of, configure):
    configure(sign_up_open=False)
    first, second, visitor = first_admin.new_link(), first_admin.new_link(), browser_of()
    assert visitor.get(first).status_code == 200
    assert "too short" in visitor.post(first, FIELDS | {"password": "short"}).text
    assert visitor.post(first, FIELDS).url.startswith("/accounts/recovery-code/")
    assert visitor.get("/admin/accounts/user/").status_code == 200
    User.objects.update(is_superuser=False)
    for link in (first, second):
        assert browser_of().post(link, FIELDS | {"username": "别人"}).status_code == 404


def test_a_link_expires_and_cannot_be_made_up(browser_of, wait):
    link = first_admin.new_link()
    assert browser_of().post("/admin/setup/guess/", FIELDS).status_code == 404
    wait(first_admin.LIFETIME.total_seconds())
    assert browser_of().post(link, FIELDS).status_code == 404


def test_the_command_prints_a_link_only_while_there_is_no_admin(browser_of):
    call_command("first_admin", stdout=(output := io.StringIO()))
    assert browser_of().post(output.getvalue().split()[-1], FIELDS).status_code == 302
    with pytest.raises(CommandError, match="has an admin"):
        call_command("first_admin")


def test_only_staff_log_in(browser_of, make_user):
    make_user(*FIELDS.values())
    assert "not one of the site’s staff" in browser_of().post("/admin/login/", FIELDS).text
    User.objects.update(is_staff=True)
    assert browser_of().post("/admin/login/?next=//example.org/", FIELDS).url == "/admin/"


def test_guesses_here_count_on_the_site(browser_of, make_user, settings):
    make_user(*FIELDS.values(), is_staff=True)
    for _ in range(settings.DIZHU_GUESS_LIMITS["password"]["name_at_address"]):
        browser_of().post("/admin/login/", FIELDS | {"password": "a guess"})
    assert [browser_of().post(url, FIELDS).status_code for url in ("/admin/login/", "/accounts/login/")] == [429, 429]


@pytest.mark.slow
def test_serve_prints_the_link_until_it_is_used(tmp_path):
    with Server(tmp_path) as server, httpx.Client(trust_env=False, timeout=60) as visitor:
        link = eventually(lambda: re.search(r"http://\S+/admin/setup/\S+", server.output))[0]
        token = visitor.get(link).cookies["csrftoken"]
        assert visitor.post(link, data=FIELDS | {"csrfmiddlewaretoken": token}).status_code == 302
        server.kill()
        server.start()
        assert server.output.count("/admin/setup/") == 1


def test_a_password_is_changed_on_the_sites_own_page(admin):
    for url in ("/admin/password_change/", "/admin/password_change/done/"):
        assert admin.get(url).url == reverse("accounts:change_password")
