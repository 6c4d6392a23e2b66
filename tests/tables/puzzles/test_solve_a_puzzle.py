import pytest

from accounts.services.merging import merge_guest
from accounts.signals import account_erasing, account_exporting, collect
from accounts.site.selectors import current_settings
from tables.puzzles import library, selectors
from tables.puzzles.models import Attempt

# 9JJJJA against 57788TTAX, with 33 to beat. Only JJ wins.
PUZZLE = "7gphvt"


class Solver:
    def __init__(self, client, user=None, puzzle=PUZZLE):
        self.client, self.user, self.url = client, user, f"/api/v1/puzzles/{puzzle}/"
        self.restart()

    def restart(self):
        self.moves, self.frame = [], self.client.get(self.url).json()["frame"]

    def ask(self, *new, want="reply"):
        answer = self.client.post(f"{self.url}play/", {"moves": [*self.moves, *new], "want": want}).json()
        if "frames" in answer:
            self.moves, self.frame = answer["moves"], answer["frames"][-1]
        return answer

    def play(self, ranks):
        hand = list(self.frame["hands"][0])
        return self.ask([hand.pop([card[0] for card in hand].index(rank)) for rank in ranks])

    def win(self, advisor):
        """With a stranger's hints, which cost this player nothing."""
        while True:
            hint = advisor.post(f"{self.url}play/", {"moves": self.moves, "want": "hint"}).json()["hint"]
            if (answer := self.ask(hint["cards"]))["status"] != "winning":
                return answer
            assert answer["attempt"] is None

    @property
    def overview(self):
        return self.client.get("/api/v1/puzzles/").json()


@pytest.fixture
def solver(make_user, api_client):
    guest = make_user(is_guest=True)
    return Solver(api_client(guest), guest)


def test_a_first_unaided_win_raises_the_rating_once(solver, api_client):
    won = solver.win(api_client())
    assert (won["status"], won["attempt"]) == ("won", {"outcome": "solved", "change": 160, "rating": 1160})
    solver.restart()
    assert solver.win(api_client())["attempt"] == won["attempt"]
    assert solver.overview.items() >= {"rating": 1160, "counted": 1, "solved": 1}.items()


def test_a_losing_move_ends_the_first_try_and_a_later_win_changes_nothing(make_user, api_client):
    solver = Solver(api_client(make_user()), puzzle="3gt637")
    missed = solver.play("5")
    assert (missed["status"], missed["attempt"]) == ("lost", {"outcome": "missed", "change": -122, "rating": 878})
    solver.restart()
    won = solver.win(api_client())
    assert (won["status"], won["attempt"]) == ("won", missed["attempt"])


@pytest.mark.parametrize(("want", "outcome", "counted"), [("hint", "hinted", 0), ("solution", "missed", 1)])
def test_a_win_after_help_does_not_count(solver, api_client, want, outcome, counted):
    solver.ask(want=want)
    solver.restart()
    assert solver.win(api_client())["attempt"]["outcome"] == outcome
    assert (solver.overview["counted"], solver.overview["solved"]) == (counted, 0)


def test_an_illegal_move_is_explained_and_costs_nothing(solver):
    assert [solver.play(ranks)["code"] for ranks in ("9", "9A")] == ["wrong_shape", "not_a_shape"]
    assert [solver.ask(cards)["code"] for cards in (["D"], ["1x"])] == ["cards_not_held", "invalid_input"]
    assert not Attempt.objects.exists()


def test_a_win_against_a_made_up_defence_is_refused(make_user, api_client):
    solver = Solver(api_client(make_user()), puzzle="3gt637")
    assert solver.ask([solver.frame["hands"][0][-1]], [], [])["code"] == "not_the_defence"


def test_a_puzzle_never_carries_its_answer(solver):
    assert solver.client.get(solver.url).json().keys() == {
        *("id", "url", "rating", "grade", "themes", "attempt", "position", "frame")
    }
    assert solver.play("JJ")["hint"] is None
    assert solver.client.get("/api/v1/puzzles/nothing/").json()["code"] == "no_such_puzzle"


def test_the_next_puzzle_is_new_near_the_rating_and_on_the_theme(solver):
    def following(query=""):
        return solver.client.get(f"/api/v1/puzzles/next/{query}").json()

    assert abs(following()["rating"] - 1000) <= 30
    *tried, last = (each for each in library.by_id().values() if "split_bomb" in each.themes)
    Attempt.objects.bulk_create(
        Attempt(user=solver.user, puzzle=each.id, puzzle_rating=each.rating, outcome="solved") for each in tried
    )
    assert following("?theme=split_bomb")["id"] == last.id
    assert following()["rating"] > 1500
    assert following("?theme=luck")["code"] == "unknown_theme"


def test_a_guests_tries_follow_them_into_an_account_and_out_of_it(solver, make_user, api_client):
    member = make_user()
    Solver(api_client(member)).ask(want="hint")
    solver.ask(want="solution")
    Solver(solver.client, puzzle="3gt637").win(api_client())
    merge_guest(solver.user, member)
    exported = collect(account_exporting, member)["puzzles"]
    assert [(row["puzzle"], row["outcome"]) for row in exported] == [(PUZZLE, "hinted"), ("3gt637", "solved")]
    account_erasing.send(type(member), user=member)
    assert not Attempt.objects.exists()


def test_a_visitor_becomes_a_guest_by_starting_and_keeps_the_theme(client, db):
    assert client.get("/puzzles/today/").url == selectors.puzzle_url(selectors.todays_puzzle())
    assert client.get(f"/puzzles/{PUZZLE}/").context["shown"]["rating"] is None
    page = client.post("/puzzles/start/", {"theme": "block"}, follow=True)
    assert (page.context["shown"]["rating"], page.context["theme"]) == (1000, "block")
    assert "block" in [theme["code"] for theme in page.context["puzzle"]["themes"]]


def test_where_guests_are_not_allowed_a_visitor_solves_with_no_rating(client, db, monkeypatch):
    monkeypatch.setattr(current_settings(), "guests_allowed", False)
    assert client.post("/puzzles/start/", follow=True).context["shown"]["rating"] is None


def test_the_picture_has_the_hands_and_the_play_to_beat(api_client):
    for path in (f"/puzzles/{PUZZLE}/", "/endgame/?own=9JJJJA&second=57788TTAX&landlord=0&to_beat=33&passes=0"):
        picture = api_client().get("/api/v1/sharing/", {"path": path}).json()["picture"]
        assert (picture["path"], [len(hand["cards"]) for hand in picture["hands"]]) == (path, [9, 6])
        assert "3 3" in picture["note"]
