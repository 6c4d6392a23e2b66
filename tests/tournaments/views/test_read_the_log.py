from dataclasses import fields
from datetime import timedelta

from django.db.models import F

from tests.tournaments.views.reading import page, text_of
from tournaments.selectors import changes
from tournaments.services.planning import Plan


def test_repeats_are_folded_under_their_day(plan_night, browse):
    night = plan_night(8)
    for player in night.players[:6]:
        night.rule("check-in-player", user=str(player.pk))
    night.row.notices.update(made_at=F("made_at") - timedelta(days=1))
    for player in night.players[6:]:
        night.rule("check-in-player", user=str(player.pk))
    for seconds in (60, 60, 60, 30):
        night.rule("add-time", seconds=seconds)
    log = text_of(browse(night.players[0]).get(page(night))).partition("Organisers’ log")[2]
    names = [player.display_name for player in night.players]
    assert f"checked in 6 players. Reason: 网络故障 {', '.join(names[:6])}" in log
    assert f"checked in {names[6]}, {names[7]}." in log
    assert (log.count("added 60 seconds"), log.count("×3"), log.count("added 30 seconds")) == (1, 1, 1)
    days = {notice.made_at.astimezone(night.row.zone).date() for notice in night.row.notices.all()}
    assert [log.count(f"{day:%a} {day.day} {day:%b %Y}") for day in days] == [1, 1]
    assert len(night.get("log")["results"]) == 12


def test_an_edit_says_what_changed(plan_night, browse):
    night = plan_night()
    night.do("settings", rounds=5, place="食堂", max_players=12, format="knockout", rules={"stake": 2})
    night.do("settings", starts_at="2035-01-05T20:00", description="自带水杯", rules={"game": "chuxiong"})
    first, second = (line["text"] for line in night.get("log")["results"])
    shown = text_of(browse(night.organiser).get(page(night)))
    for change in ("Place: None → 食堂", "Format: Swiss → Knockout", "Rounds: 2 → 5", "No limit → 12", ": 1 → 2"):
        assert change in first
        assert change in shown
    assert all(change in second for change in ("→ Fri 5 Jan 2035, 20:00", "The description was rewritten", "Game: "))


def test_every_setting_has_its_words():
    worded_apart, never_edited = {"description", "round_dates", "rules", "options"}, {"preset", "exhibition"}
    assert {field.name for field in fields(Plan)} - worded_apart - never_edited == changes._LABELS.keys()
