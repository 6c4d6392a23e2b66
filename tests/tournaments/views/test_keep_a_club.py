from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.clubs.models import Admission, Club
from engine.catalog import GAMES
from tables.models import Table
from tables.services import rooms
from tests.support.forms import form_in
from tests.tournaments.views.reading import text_of


def api(night, route):
    return f"/api/v1/clubs/{night.club.pk}/{route}"


def season_of(night):
    return {line["user"]["id"]: line["points"] for line in night.client().get(api(night, "season/")).json()["results"]}


@pytest.mark.parametrize("game", GAMES)
def test_house_rules_are_shown_and_fill_in_a_members_table(plan_night, browse, make_user, game):
    night = plan_night(1)
    club, member = night.club.get_absolute_url(), browse(night.players[0])
    assert member.post(f"{club}house-rules/?game={game}", {"stake": 9}).status_code == 403
    browse(night.organiser).post(f"{club}house-rules/?game={game}", {"stake": 4})
    assert list(Club.objects.get().house_rules) == [game]

    opened = member.post(f"{club}tables/new/?game={game}", {"hands": 3, "clock": 30, "visibility": "public"})
    table = Table.objects.get()
    assert (table.rules["game"], table.rules["stake"], table.visibility) == (game, 4, "club")
    assert browse(make_user()).get(opened.url).status_code == 403
    shown = browse(night.organiser).get(club)
    assert all(part in text_of(shown) for part in ("Stake · 4", "周五夜场", "Sit down"))


def test_house_rules_and_tables_through_the_api(plan_night):
    night = plan_night(1)
    staff, member, address = night.client(), night.client(night.players[0]), api(night, "house-rules/classic/")
    assert member.put(address, {"rules": {"stake": 2}}).json()["code"] == "not_club_staff"
    assert (
        staff.put(address, {"rules": {"stake": 2, "doubling": True}, "options": {"counter": True}}).status_code == 200
    )
    for bad in ({"rules": {"stake": 0}}, {"rules": {"players": 4}}, {"options": {"counter": "yes"}}):
        assert staff.put(address, bad).json()["code"] == "bad_option"
    assert staff.put(api(night, "house-rules/poker/"), {}).status_code == 404
    assert member.get(api(night, "house-rules/")).json()["classic"]["rules"]["stake"] == 2

    table = member.post(api(night, "tables/"), {"rules": {"game": "classic", "stake": 3}, "bots": 1}).json()
    assert (table["rules"]["stake"], table["rules"]["doubling"], table["options"]["counter"]) == (3, True, True)
    assert member.post(api(night, "tables/"), {"rules": {}}).json()["code"] == "unknown_game"
    assert [listed["id"] for listed in staff.get(api(night, "tables/")).json()["results"]] == [table["id"]]
    assert [listed["id"] for listed in member.get(api(night, "calendar/")).json()["results"]] == [night.id]


@pytest.mark.parametrize("admission", Admission.values)
def test_an_outsider_sees_only_the_calendar_and_season_and_only_of_an_open_club(
    start_night, browse, make_user, admission
):
    night, outsider, is_open = start_night(3, rounds=1), make_user(), admission == Admission.OPEN
    night.play_to_the_end()
    Club.objects.update(admission=admission)
    club = night.club.get_absolute_url()
    for route in ("calendar.ics", "tables/", "house-rules/"):
        assert night.client(outsider).get(api(night, route)).json()["code"] == "not_a_member"
    for route in ("calendar.ics", "tables/new/", "house-rules/"):
        assert browse(outsider).get(club + route).status_code == 403
    for route in ("calendar/", "season/"):
        assert night.client(outsider).get(api(night, route)).status_code == (200 if is_open else 403)
    for visitor in (browse(), browse(outsider)):
        shown = visitor.get(club).text
        assert ("周五夜场" in shown, night.players[0].display_name in shown) == (is_open, is_open)
        assert not any(part in shown for part in ("Members’ tables", "House rules", "calendar.ics"))
        assert (visitor.get(club + "season/").status_code == 200) == is_open


def test_a_house_rules_form_opened_earlier_keeps_later_changes(plan_night, browse):
    night = plan_night()
    client, address = browse(night.organiser), f"{night.club.get_absolute_url()}house-rules/?game=classic"
    for stake, counter in ((4, True), (6, False)):  # first with no house rules yet, then with some
        earlier, later = (form_in(client.get(address), field="stake") for _ in range(2))
        client.post(address, later | {"stake": stake})
        client.post(address, earlier | {"counter": str(counter).lower()})
        saved = Club.objects.get().house_rules["classic"]
        assert (saved["rules"]["stake"], saved["options"]["counter"]) == (stake, counter)


def test_the_season_follows_the_hands_and_the_rulings(start_night, browse):
    night = start_night(3)
    night.play_to_the_end()
    assert season_of(night) == night.recount()
    night.rule("void-hand", table=night.tables(1)[0], hand_number=1)
    night.rule("correct-score", user=str(night.players[0].pk), amount=1000)
    assert season_of(night) == night.scores()
    lines = browse(night.organiser).get(f"{night.club.get_absolute_url()}season/").context["season"]
    assert (lines[0].user, lines[0].rank, lines[0].hands) == (night.players[0], 1, 1)


def test_the_season_counts_members_tables_and_no_others(plan_night):
    night = plan_night(1)
    (player,) = night.players
    for club_id in (None, night.club.pk):
        table = rooms.play_bots(player, rooms.Terms(rules={"game": "classic"}, hands=1, club_id=club_id)).table
        night.play_table(table.id)
    assert season_of(night) == {str(player.pk): player.seats.get(table=table).total}
    assert night.client().get(api(night, "season/")).json()["results"][0]["hands"] == 1


def test_a_late_ruling_stays_in_the_season_that_it_corrects(start_night):
    night = start_night(3, rounds=1)
    night.play_to_the_end()
    Club.objects.update(season_start=timezone.localdate() + timedelta(days=1))
    night.wait(2 * 24 * 3600)
    night.rule("void-hand", table=night.tables()[0], hand_number=1)
    night.rule("correct-score", user=str(night.players[0].pk), amount=5)
    assert season_of(night) == {}


def test_a_correction_in_match_points_stays_out_of_the_season(start_night):
    night = start_night(6, format="duplicate", rounds=1)
    night.play_to_the_end()
    night.rule("correct-score", user=str(night.players[0].pk), amount=5)
    assert season_of(night) == night.recount()


def test_a_shared_deal_reaches_the_season_only_once_released(start_night):
    night = start_night(6, format="duplicate", rounds=1)
    first, second = night.tables()
    night.play_table(first)
    assert season_of(night) == {}
    night.play_table(second)
    assert season_of(night) == night.recount()
