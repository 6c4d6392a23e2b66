from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from django.utils import timezone

from tournaments.models import Tournament


def test_the_contracts_fields_are_enough_and_the_rest_has_defaults(plan_night):
    shown = plan_night(rules={"game": "chuxiong", "players": 4}).get()
    assert (shown["status"], shown["format"], shown["standings"]) == ("scheduled", "swiss", [])
    assert (shown["min_players"], shown["max_players"], shown["spares"]) == (4, None, "bye")
    assert (shown["time_zone"], shown["starts_at"][-6:]) == ("Asia/Shanghai", "+08:00")
    assert [tie_break["code"] for tie_break in shown["tie_breaks"]] == ["score", "wins", "opponents", "lot"]


def test_a_classic_event_caps_the_multiplier_unless_told_otherwise(plan_night):
    night = plan_night()
    assert night.get()["rules"]["cap"] == 16
    assert night.create(rules={"game": "classic", "cap": None}).json()["rules"]["cap"] is None


@pytest.mark.parametrize(("house_cap", "cap"), [(None, 16), (8, 8)])
def test_house_rules_apply_but_do_not_lift_the_cap(plan_night, house_cap, cap):
    night = plan_night()
    night.club.house_rules = {"classic": {"rules": {"doubling": True, "cap": house_cap}, "options": {"counter": True}}}
    night.club.save()
    shown = night.create().json()
    assert (shown["rules"]["doubling"], shown["rules"]["cap"], shown["options"]["counter"]) == (True, cap, True)


def test_a_naive_time_is_in_the_tournaments_zone(plan_night):
    year = timezone.now().year + 1
    night = plan_night(starts_at=f"{year}-07-01T19:30", time_zone="America/Vancouver")
    assert night.row.starts_at == datetime(year, 7, 2, 2, 30, tzinfo=UTC)


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("name", " \u202e "),
        ("name", "长" * 61),
        ("format", "league"),
        ("rounds", 0),
        ("rounds", 10**30),
        ("hands_per_round", 0),
        ("clock", 601),
        ("break_seconds", -1),
        ("starts_at", "2001-01-01T00:00:00Z"),
        ("starts_at", "0001-01-01T00:00:00"),
        ("starts_at", "9999-12-31T23:59:59-12:00"),
        ("starts_at", "周五"),
        ("time_zone", "Beijing"),
        ("min_players", 2),
        ("max_players", 2),
        ("spares", "none"),
        ("opponents", "bots"),
        ("rules", []),
    ],
)
def test_a_bad_value_is_refused_by_name(plan_night, field, value):
    response = plan_night().create(**{field: value})
    assert (response.status_code, list(response.json()["fields"])) == (400, [field])
    assert Tournament.objects.count() == 1


@pytest.mark.parametrize(("rules", "code"), [({}, "unknown_game"), ({"game": "classic", "stake": 0}, "bad_option")])
def test_the_engine_judges_the_rules(plan_night, rules, code):
    assert plan_night().create(rules=rules).json()["code"] == code


def test_a_clubs_staff_create_its_events_and_the_sites_staff_the_sites(plan_night, make_user):
    night, admin = plan_night(1), make_user(is_staff=True)
    assert night.create(night.players[0]).json()["code"] == "not_club_staff"
    assert night.create(admin).json()["code"] == "not_club_staff"
    assert night.create(club=None).json()["code"] == "not_site_staff"
    assert night.create(admin, club=None).status_code == 201


def test_outsiders_see_and_enter_only_the_sites_tournaments(plan_night, make_user):
    night, outsider = plan_night(), make_user()
    open_to_all = night.create(make_user(is_staff=True), club=None).json()["id"]
    client = night.client(outsider)
    assert [found["id"] for found in client.get("/api/v1/tournaments/").json()["results"]] == [open_to_all]
    assert {client.get(night.url(route)).status_code for route in ("", "standings", "entries", "log")} == {403}
    assert night.refusal("register", outsider) == "not_a_member"
    assert client.post(f"/api/v1/tournaments/{open_to_all}/register/").status_code == 200


def test_the_list_is_by_start_and_can_be_narrowed(plan_night):
    night = plan_night()
    sooner = night.create(starts_at=(timezone.now() + timedelta(minutes=1)).isoformat()).json()["id"]
    night.rule("cancel")

    def listed(**query):
        return [found["id"] for found in night.client().get("/api/v1/tournaments/", query).json()["results"]]

    assert (listed(club=night.club.pk), listed(status="cancelled")) == ([sooner, night.id], [night.id])


@pytest.mark.parametrize(
    ("first", "expected"),
    [
        ("2031-03-21T19:30", ["2031-03-21T19:30:00+01:00", "2031-03-28T19:30:00+01:00", "2031-04-04T19:30:00+02:00"]),
        ("2031-03-23T02:30", ["2031-03-23T02:30:00+01:00", "2031-03-30T03:30:00+02:00", "2031-04-06T02:30:00+02:00"]),
    ],
    ids=["an evening", "an hour that is skipped"],
)
def test_a_weekly_event_keeps_its_local_time_across_summer_time(plan_night, first, expected):
    with time_machine.travel(datetime(2031, 3, 1, tzinfo=UTC), tick=False) as clock:
        night = plan_night(weekly=True, starts_at=first, time_zone="Europe/Berlin")
        for _ in range(2):
            clock.move_to(Tournament.objects.latest("starts_at").starts_at)
            night.wait(0), night.wait(0)
        listed = night.client().get("/api/v1/tournaments/").json()["results"]
    assert [found["starts_at"] for found in listed] == expected


def test_next_week_is_planned_once_and_afresh_however_this_week_went(plan_night):
    night = plan_night(3, weekly=True)
    planned = night.row.starts_at
    night.check_in(*night.players)
    night.rule("start")
    night.rule("cancel")
    following = Tournament.objects.exclude(id=night.id).get()
    assert (following.status, following.round_number, following.entries.count()) == ("scheduled", 0, 0)
    assert (following.previous_id, following.starts_at) == (night.id, planned + timedelta(days=7))


def test_weeks_that_passed_during_an_outage_are_skipped(plan_night):
    night = plan_night(weekly=True)
    night.wait(timedelta(days=20).total_seconds())
    assert Tournament.objects.exclude(id=night.id).get().starts_at == night.row.starts_at + timedelta(days=21)


@pytest.mark.parametrize(("end_series", "ahead"), [(False, 1), (True, 0)])
def test_cancelling_a_week_ends_the_series_only_if_asked(plan_night, end_series, ahead):
    plan_night(weekly=True).rule("cancel", end_series=end_series)
    assert Tournament.objects.filter(status="scheduled").count() == ahead


def test_a_name_or_a_reason_that_cannot_be_seen_is_none(plan_night):
    night = plan_night()
    assert night.create(name="\u200b \u3164").json()["code"] == "name_required"
    assert night.refusal("cancel", reason="\u200b") == "reason_required"


def test_those_that_start_together_are_listed_in_a_fixed_order(plan_night):
    night = plan_night()
    ids = [night.id, *(night.create().json()["id"] for _ in range(7))]
    listed = [each["id"] for each in night.client().get("/api/v1/tournaments/").json()["results"]]
    assert listed == list(Tournament.objects.filter(id__in=ids).order_by("pk").values_list("id", flat=True))
