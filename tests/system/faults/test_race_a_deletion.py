"""An account is deleted while its other requests are under way."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.servers import PASSWORD

pytestmark = pytest.mark.slow

RULES = {"game": "classic"}
LEFT_BEHIND = {
    "seat": "tables_seat JOIN tables_table t ON t.id = table_id WHERE t.status != 'finished' AND NOT auto_play AND",
    "club": "clubs_membership JOIN clubs_club c ON c.id = club_id WHERE c.closed_at IS NULL AND",
    "ticket": "matching_ticket WHERE",
    "token": "knox_authtoken WHERE",
}


@pytest.mark.parametrize("kind", ["server", "cluster"])
def test_a_deleted_account_keeps_nothing(request, kind):
    site = request.getfixturevalue(kind)
    host = site.webs[0].register()
    club = host.post("clubs/", name="牌友会", admission="open")["id"]

    def keep_asking(person, route, body):
        statuses = []
        while len(statuses) < 15 and 401 not in statuses:
            statuses.append(person.http.post(route, json=body).status_code)
        return statuses

    for _ in range(4):
        person, room = site.webs[-1].register(), host.post("tables/", rules=RULES)["id"]
        requests = [
            ("tables/against-bots/", {"rules": RULES}),
            (f"tables/{room}/join/", {}),
            (f"clubs/{club}/join/", {}),
            ("clubs/", {"name": "新俱乐部"}),
            ("match/", RULES),
            ("me/", {"display_name": "还在"}),
        ]
        with ThreadPoolExecutor(len(requests)) as pool:
            asked = [pool.submit(keep_asking, person, *each) for each in requests]
            deleted = person.http.post("me/delete/", json={"current_password": PASSWORD})

        user_id = int(person.user["id"])
        assert deleted.status_code == 204
        assert max(status for each in asked for status in each.result()) < 500
        kept = [name for name, rows in LEFT_BEHIND.items() if site.sql(f"SELECT 1 FROM {rows} user_id = ?", user_id)]
        assert kept == []
        assert site.sql("SELECT display_name FROM accounts_user WHERE id = ?", user_id) == [("已注销用户",)]
