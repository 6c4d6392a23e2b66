import pytest

from config.schedule import job
from tests.support.tasks import work_off


class Seeker:
    def __init__(self, user, client):
        self.user, self.client = user, client

    def join(self, game="classic", **body):
        return self.client.post("/api/v1/match/", {"game": game, **body}).json()

    def look(self):
        return self.client.get("/api/v1/match/").json()

    def post(self, route):
        return self.client.post(f"/api/v1/{route}/").json()


@pytest.fixture
def seekers(transactional_db, make_user, api_client):
    return lambda count, **fields: [Seeker(user := make_user(**fields), api_client(user)) for _ in range(count)]


@pytest.fixture
def later(wait):
    def move_on(seconds):
        wait(seconds)
        job("quick_match").tick()
        work_off()

    return move_on
