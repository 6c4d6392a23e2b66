import re

import httpx
import pytest

from tests.support.servers import PLAIN_HTTP, Client, Server, eventually
from tournaments import demo


def log_in(server, printed):
    logins = re.findall(r"username (\S+), password (\S+)", printed)
    url = f"{server.url}/api/v1/auth/login/"
    bodies = [{"username": name, "password": password} for name, password in logins]
    return [Client(server, httpx.post(url, json=body, **PLAIN_HTTP).json()) for body in bodies]


def tournament_in(printed):
    return re.search(r"http://127\.0\.0\.1:8000/(tournaments/\w+/)", printed)[1]


def test_the_demos_link_asks_for_a_log_in_and_not_for_an_invitation_code(db, client):
    made = demo.set_up()
    link = made.tournament.get_absolute_url()
    login_page = client.get(link).url
    assert login_page == f"/accounts/login/?next={link}"
    assert client.post(login_page, {"username": made.member.username, "password": made.member.password}).url == link


@pytest.mark.slow
def test_the_demo_fills_a_new_site_and_may_be_run_again_beside_the_server(tmp_path):
    server = Server(tmp_path)
    printed = server.run("demo")
    assert server.run("demo") == printed
    with server:
        organiser, member = log_in(server, printed)
        address = tournament_in(printed)
        eventually(lambda: any(line["wins"] for line in member.get(address)["standings"]))
        assert (organiser.get(address)["is_organiser"], member.get(address)["is_organiser"]) == (True, False)
        assert ["机器人" in line["user"]["display_name"] for line in member.get(address)["standings"]] == [True] * 12

        organiser.http.post(f"{address}cancel/", json={"reason": "再来一场"})  # unless it has already finished
        again = tournament_in(server.run("demo"))
        assert again != address
        eventually(lambda: member.get(again)["round"] >= 1)
        assert member.get(again)["club"] == member.get(address)["club"]
