import pytest

from accounts.clubs.services.clubs import create_club
from accounts.clubs.services.members import add_member
from tables.live.change import change
from tables.models import Table
from tables.models.table import EventPlan
from tables.services import directing
from tables.services.rooms import Terms


class Talker:
    """One person in one chat, through the API."""

    def __init__(self, user, client, place):
        self.user, self.client, self.url = user, client, f"/api/v1/{place}/chat/"

    def say(self, **words):
        return self.client.post(self.url, words)

    def refusal(self, **words):
        response = self.say(**words)
        return response.status_code, response.json().get("code")

    def reads(self):
        """Oldest first."""
        return [line["preset"] or line["text"] for line in reversed(self.client.get(self.url).json()["results"])]

    def terms(self):
        return self.client.get(self.url + "terms/").json()


@pytest.fixture
def talker(transactional_db, api_client):
    """`talker(user, f"tables/{table_id}")`."""
    return lambda user, place, **defaults: Talker(user, api_client(user, **defaults), place)


@pytest.fixture
def friends(party, talker):
    table = party()
    return [talker(user, f"tables/{table.id}") for user in table.users]


@pytest.fixture
def lobby(talker, make_user):
    members = [make_user(), make_user()]
    club = create_club(members[0], "周五牌友会")
    add_member(club, members[1])
    return [talker(user, f"clubs/{club.pk}") for user in members]


@pytest.fixture(params=["rated", "tournament"])
def contest(request, transactional_db):
    """`contest(user)` seats them at a table of each kind in turn, with two bots, and returns its id."""

    def make_rated(live):
        live.table.script, live.table.rated = None, True

    def start(user):
        script = EventPlan(first=0, event_url="/", event_name="周五赛")
        live = directing.open_table(Terms(rules={"game": "classic"}), [user, None, None], script)
        if request.param == "rated":
            live = change(live.table.id, make_rated)
        assert live.table.status == Table.Status.PLAYING
        return live.table.id

    return start
