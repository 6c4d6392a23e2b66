from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from engine.catalog import GAMES
from tests.support.forms import form_in
from tests.tournaments.views.reading import text_of
from tournaments.models import Tournament
from tournaments.seasons.services import change_house_rules

NEXT_YEAR = timezone.now().year + 1
TYPED = {
    "name": "新年杯",
    "starts_at": f"{NEXT_YEAR}-02-06T20:00",
    "time_zone": "Asia/Shanghai",
    "format": "swiss",
    "opponents": "people",
}


@pytest.fixture
def night(plan_night):
    return plan_night(1)


def form_of(night, game="classic"):
    return f"/clubs/{night.club.pk}/tournaments/new/?game={game}"


def test_the_time_is_read_in_the_chosen_zone_and_shown_with_it(night, browse):
    typed = TYPED | {"time_zone": "America/New_York", "weekly": "on"}
    shown = text_of(browse(night.organiser).post(form_of(night), typed, follow=True))
    made = Tournament.objects.get(name="新年杯")
    assert (made.starts_at, made.weekly) == (datetime(NEXT_YEAR, 2, 7, 1, tzinfo=UTC), True)
    assert "20:00 · Every week America/New_York" in shown


@pytest.mark.parametrize("game", GAMES)
def test_the_form_has_the_same_defaults_as_the_api(night, browse, game):
    change_house_rules(night.club, night.organiser, GAMES[game], rules={"stake": 5}, options={})
    client = browse(night.organiser)
    offered = client.get(form_of(night, game)).context["rules_form"]
    client.post(form_of(night, game), TYPED | {field.name: field.value() for field in offered})
    made, by_api = Tournament.objects.get(name="新年杯"), night.create(rules={"game": game}).json()
    assert (made.rules, made.options, made.round_count) == (by_api["rules"], by_api["options"], 4)
    assert made.rules.items() >= {"stake": 5, **GAMES[game].tournament_rules}.items()


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("starts_at", "2020-01-01T20:00"),
        ("starts_at", "9999-12-31T23:59"),
        ("starts_at", "0001-01-01T00:00"),
        ("starts_at", "Friday"),
        ("rounds", "0"),
        ("max_players", "2"),
        ("opponents", "bots"),
        ("time_zone", "Mars/Olympus"),
    ],
)
def test_bad_input_is_marked_and_all_that_was_typed_is_kept(night, browse, field, value):
    response = browse(night.organiser).post(form_of(night), TYPED | {"stake": "7", field: value})
    assert list(response.context["form"].errors) == [field]
    assert 'value="新年杯"' in response.text
    assert 'name="stake" value="7"' in response.text
    assert ("<details open>" in response.text) == (field == "opponents")
    assert Tournament.objects.count() == 1


def test_a_double_tap_creates_one_tournament(night, browse):
    client = browse(night.organiser)
    typed = form_in(client.get(form_of(night)), field="starts_at") | TYPED
    first, second = (client.post(form_of(night), typed)["Location"] for _ in range(2))
    assert first == second == Tournament.objects.get(name="新年杯").get_absolute_url()


def test_the_suggested_start_is_an_evening_to_come(night, browse):
    for _ in range(4):
        start = browse(night.organiser).get(form_of(night)).context["form"]["starts_at"].initial
        assert timedelta(0) < start.replace(tzinfo=night.row.zone) - timezone.now() < timedelta(hours=25)
        night.wait(6 * 3600)


def test_only_a_clubs_staff_plan_its_tournaments_and_only_site_staff_the_sites(night, browse, make_user):
    staff = make_user(is_staff=True)
    assert browse().get(form_of(night)).url.startswith("/accounts/login/")
    assert browse(night.players[0]).post(form_of(night), TYPED).status_code == 403
    assert browse(staff).post(form_of(night), TYPED).status_code == 403
    assert browse(night.organiser).post("/tournaments/new/", TYPED).status_code == 403
    made = browse(staff).post("/tournaments/new/", TYPED)
    assert "Log in to enter" in text_of(browse().get(made.url))


def test_the_list_sorts_tournaments_into_own_club_and_site(night, browse, make_user):
    night.create(name="周六场")
    night.create(make_user(is_staff=True), name="公开赛", club=None)
    night.do("register", night.players[0])
    groups = browse(night.players[0]).get("/tournaments/").context["groups"]
    assert [[row.name for row in rows] for _, rows in groups] == [["周五夜场"], ["周六场"], ["公开赛"]]
    for address in ("/", "/tournaments/"):
        shown = text_of(browse().get(address))
        assert "公开赛" in shown
        assert "周六场" not in shown


def test_the_form_for_changes_shows_the_plan_and_saves_only_what_was_touched(plan_night, browse):
    night = plan_night(weekly=True, max_players=12, clock=45, time_zone="America/New_York")
    client, address, before = browse(night.organiser), f"/tournaments/{night.id}/settings/", night.get()
    assert address in client.get(f"/tournaments/{night.id}/desk/").text
    typed = form_in(client.get(address), field="starts_at") | {"name": "新年杯", "max_players": ""}

    assert list(client.post(address, typed | {"starts_at": "2020-01-01T20:00"}).context["form"].errors) == ["starts_at"]
    assert "changed the settings." in text_of(client.post(address, typed, follow=True))
    assert night.get() == before | {"name": "新年杯", "max_players": None}


def test_a_form_opened_earlier_keeps_later_changes(night, browse):
    client, address = browse(night.organiser), f"/tournaments/{night.id}/settings/"
    earlier, later = (form_in(client.get(address), field="starts_at") for _ in range(2))
    changes = {"starts_at": TYPED["starts_at"], "weekly": "on", "format": "knockout", "stake": "7", "counter": "true"}
    assert client.post(address, later | changes).status_code == 302
    changed = night.get()
    refused = client.post(address, earlier | {"name": "新年杯", "rounds": "0"})
    assert client.post(address, form_in(refused, field="starts_at") | {"rounds": "2"}).status_code == 302
    assert night.get() == changed | {"name": "新年杯"}
    assert (changed["format"], changed["weekly"], changed["rules"]["stake"]) == ("knockout", True, 7)


@pytest.mark.parametrize("query", ["", "?game=classic"])
def test_a_form_opened_earlier_keeps_a_later_change_of_game(night, browse, query):
    client, address = browse(night.organiser), f"/tournaments/{night.id}/settings/"
    earlier = form_in(client.get(address + query), field="starts_at")
    client.post(f"{address}?game=chuxiong", form_in(client.get(f"{address}?game=chuxiong"), field="starts_at"))
    assert "changed the game meanwhile" in text_of(client.post(address + query, earlier | {"stake": "7"}))
    client.post(address + query, earlier | {"name": "新年杯"})
    assert (night.row.name, night.row.rules["game"]) == ("新年杯", "chuxiong")


def test_spare_players_follow_the_format_until_somebody_chooses(night, browse):
    client, address = browse(night.organiser), f"/tournaments/{night.id}/settings/"
    for changes, spares in (({"format": "knockout"}, "bots"), ({"spares": "bye"}, "bye"), ({"spares": ""}, "bots")):
        client.post(address, form_in(client.get(address), field="starts_at") | changes)
        assert night.row.spares == spares
