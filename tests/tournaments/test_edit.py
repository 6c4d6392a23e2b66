from datetime import timedelta

from tournaments.models import Tournament

WEEK = timedelta(days=7)


def put_off(night, delay, **changes):
    return night.do("settings", starts_at=(night.row.starts_at + delay).isoformat(), **changes)


def statuses(night):
    return [night.status_of(player) for player in night.players]


def test_what_is_named_changes_and_nothing_else_and_the_players_are_told(plan_night):
    night = plan_night(1, clock=45)
    night.check_in(*night.players)
    before = night.get()
    assert night.do("settings") == before
    after = night.do("settings", name="新年杯", rules={"game": "classic", "stake": 5})
    assert after == before | {"name": "新年杯", "rules": before["rules"] | {"stake": 5}}
    put_off(night, timedelta(minutes=5))
    assert [line["kind"] for line in night.get("log")["results"]] == ["edited", "moved"]


def test_another_game_brings_its_own_rules_and_table_size(plan_night):
    night = plan_night(hands_per_round=3)
    edited = night.do("settings", rules={"game": "chuxiong", "players": 5})
    assert (edited["hands_per_round"], edited["min_players"], "mode" in edited["rules"]) == (5, 5, False)


def test_it_starts_at_its_new_time_and_then_takes_no_more_changes(plan_night):
    night = plan_night(3)
    night.check_in(*night.players)
    put_off(night, timedelta(hours=1))
    night.wait(night.LEAD)
    assert night.row.status == "scheduled"
    night.wait(3600)
    assert night.seated() == set(night.players)
    assert night.refusal("settings", name="太晚了") == "already_started"


def test_after_a_long_delay_everybody_is_still_in_but_checks_in_again(plan_night):
    night = plan_night(4, max_players=3)
    night.check_in(*night.players)
    put_off(night, timedelta(days=1))
    assert statuses(night) == ["registered"] * 3 + ["waiting"]
    night.do("settings", max_players=None)
    assert statuses(night) == ["registered"] * 4


def test_a_higher_limit_takes_from_the_waiting_list_and_a_lower_one_puts_nobody_out(plan_night):
    night = plan_night(5, max_players=3)
    night.check_in(*night.players)
    night.do("settings", max_players=4)
    assert night.refusal("settings", max_players=3) == "limit_below_entries"
    assert statuses(night) == ["checked_in"] * 4 + ["waiting"]


def test_a_bad_change_changes_nothing(plan_night):
    night = plan_night(weekly=True)
    before = night.get()
    for code, change in {
        "start_in_the_past": {"starts_at": "0001-01-01T00:00"},
        "start_too_far": {"starts_at": "9999-12-31T23:59"},
        "unknown_time_zone": {"time_zone": "Mars/Olympus"},
        "out_of_range": {"rounds": 0},
        "needs_duplicate": {"opponents": "bots"},
        "unknown_game": {"rules": {"game": "bridge"}},
    }.items():
        assert night.refusal("settings", name="新年杯", this_week_only=True, **change) == code
    assert night.get() == before


def test_a_change_holds_for_the_following_weeks_but_added_time_does_not(plan_night):
    night = plan_night(weekly=True)
    put_off(night, timedelta(days=1))
    start = night.row.starts_at
    night.rule("add-time", seconds=600)
    night.do("settings", name="周六夜场")
    night.rule("cancel")
    assert (night.row.following.name, night.row.following.starts_at) == ("周六夜场", start + WEEK)


def test_one_week_can_differ_from_the_rest_of_its_series(plan_night):
    night = plan_night(weekly=True)
    start = night.row.starts_at
    put_off(night, timedelta(days=1), name="新年杯", this_week_only=True)
    assert night.refusal("settings", weekly=True) == night.refusal("cancel", end_series=True) == "series_has_moved_on"
    night.rule("cancel")
    assert list(Tournament.objects.order_by("starts_at").values_list("name", "starts_at", "weekly")) == [
        ("新年杯", start + timedelta(days=1), False),
        ("周五夜场", start + WEEK, True),
    ]
