"""Rounds with dates of their own."""

from datetime import timedelta

import pytest
from django.utils import timezone
from icalendar import Calendar

from tests.support.forms import form_in
from tests.support.night import Night
from tests.tournaments.views.reading import page, text_of

WEEK = 7 * 24 * 3600


def in_weeks(weeks):
    return (timezone.now() + timedelta(weeks=weeks, seconds=Night.LEAD)).isoformat()


@pytest.fixture
def league(start_night):
    """Its first evening has been played. The second is a week later, and the third a week after that."""

    def play(players, **terms):
        night = start_night(players, **{"rounds": 3, "round_dates": [in_weeks(1), in_weeks(2)], **terms})
        night.play_round()
        return night

    return play


def gather(night, *players):
    """Waits until the next evening's round is due. These players check in for it."""
    night.wait((night.row.check_in_opens_at - timezone.now()).total_seconds())
    night.check_in(*players)
    night.wait(1800)


def test_each_date_has_its_own_check_in_and_missing_one_costs_only_that_round(league):
    night = league(4)
    busy, *others = night.players
    assert night.get()["entry_counts"]["registered"] == 4
    assert night.refusal("check-in", busy) == "check_in_not_open"
    gather(night, *others)
    assert night.seated() == set(others)
    night.play_round()
    gather(night, busy, *others[:2])
    assert busy in night.seated()
    assert (night.play_to_the_end()["final"], night.scores()) == (True, night.recount())


def test_a_round_without_a_date_follows_on_the_same_evening(league):
    night = league(3, round_dates=[None, in_weeks(1)])
    assert (night.get()["round"], night.get()["entry_counts"]["checked_in"]) == (2, 3)


def test_its_players_may_play_other_tournaments_during_the_week(league):
    night = league(3)
    other = night.create(starts_at=timezone.now().isoformat(), round_dates=[]).json()["id"]
    for player in night.players:
        night.client(player).post(f"/api/v1/tournaments/{other}/check-in/")
    night.wait(1)
    assert night.client().get(f"/api/v1/tournaments/{other}/").json()["status"] == "running"


def test_a_newcomer_cannot_take_the_place_of_a_regular_who_has_yet_to_check_in(league):
    night = league(3, max_players=3)
    newcomer = night.add_member()
    gather(night, newcomer, *night.players[:3])
    assert (night.status_of(newcomer), night.seated()) == ("waiting", set(night.players[:3]))


def test_an_evening_to_which_too_few_come_waits_for_a_new_date(league):
    night = league(3)
    gather(night, night.players[0])
    assert (night.get()["status"], night.get()["awaits_organiser"]) == ("running", True)
    assert night.get("log")["results"][-1]["kind"] == "round_waits"
    assert night.refusal("next-round") == "too_few_players"

    night.do("move-round", round=2, starts_at=in_weeks(0.5))
    assert night.get()["entry_counts"]["checked_in"] == 0
    gather(night, *night.players)
    assert night.get()["round"] == 2


def test_a_round_that_is_brought_forward_opens_its_check_in(league):
    night = league(3)
    night.do("move-round", round=2, starts_at=in_weeks(0))
    night.check_in(*night.players)
    night.wait(Night.LEAD)
    assert night.get()["round"] == 2


@pytest.mark.parametrize(
    ("number", "weeks", "code"),
    [(1, 1, "round_not_ahead"), (4, 3, "round_not_ahead"), (2, -1, "start_in_the_past"), (2, 3, "rounds_out_of_order")],
)
def test_a_round_is_moved_only_to_a_time_that_fits(league, number, weeks, code):
    night = league(3)
    before = night.get()
    assert night.refusal("move-round", round=number, starts_at=in_weeks(weeks)) == code
    assert night.get() == before


def test_missing_an_evening_of_a_knockout_eliminates_a_player(league):
    night = league(12, format="knockout")
    absent, *others = (entry.user for entry in night.row.entries.filter(cut_after=None))
    gather(night, *others)
    assert (night.status_of(absent), night.seated()) == ("eliminated", set(others))


def test_the_final_keeps_its_date_when_the_rounds_before_it_change(league):
    night = league(3, rounds=2, final_stage="table")
    second, final = night.get()["round_dates"]
    night.do("add-round")
    assert night.get()["round_dates"] == [second, None, final]
    night.do("end-early", play_final=True)
    assert (night.get()["round_dates"], night.get()["next_round_at"]) == ([final], final)


def test_a_final_without_a_date_takes_the_evening_that_everybody_expects(league):
    night = league(3, final_stage="table")
    second = night.get()["next_round_at"]
    night.do("end-early", play_final=True)
    assert (night.get()["round_dates"], night.get()["next_round_at"]) == ([second], second)


@pytest.mark.parametrize(
    ("weeks", "terms", "code"),
    [
        ([2, 1], {"rounds": 3}, "rounds_out_of_order"),
        ([0], {}, "rounds_out_of_order"),
        ([1, 2], {}, "round_not_ahead"),
        ([600], {}, "start_too_far"),
        ([1], {"weekly": True}, "incompatible_settings"),
    ],
)
def test_dates_that_cannot_be_kept_are_refused(plan_night, weeks, terms, code):
    assert plan_night().create(round_dates=list(map(in_weeks, weeks)), **terms).json()["code"] == code


def test_the_start_cannot_be_put_off_past_the_second_date(plan_night):
    night = plan_night(round_dates=[in_weeks(1)])
    assert night.post("settings", starts_at=in_weeks(2)).json()["code"] == "rounds_out_of_order"


def test_the_calendar_has_an_entry_for_each_date(plan_night):
    night = plan_night(rounds=3, round_dates=[None, in_weeks(1)], final_stage="table", place="三楼活动室")
    events = Calendar.from_ical(night.client().get(night.url() + "calendar.ics").content).events
    assert [event["summary"] for event in events] == ["周五夜场 · Rounds 1–2", "周五夜场 · Round 3 and the final"]
    assert (events[1].start - events[0].start).total_seconds() == WEEK
    assert (len({event["uid"] for event in events}), events[1]["location"]) == (2, "三楼活动室")


def test_the_page_says_when_it_goes_on_and_offers_check_in_only_then(league, client, settings):
    night = league(3)
    client.cookies[settings.LANGUAGE_COOKIE_NAME] = "en"
    client.force_login(night.players[0])

    def read():
        return client.get(page(night))

    assert "Only those who check in again get a seat." in text_of(read())
    assert page(night, "check-in/") not in read().text
    night.wait(WEEK - 600)
    assert page(night, "check-in/") in read().text


def test_the_form_plans_a_league_and_keeps_the_finals_date_when_a_round_is_added(plan_night, client):
    night, year = plan_night(), timezone.now().year + 1
    client.force_login(night.organiser)
    address, (first, second, final) = page(night, "settings/"), (f"{year}-02-{day}T20:00:00" for day in (11, 18, 25))
    typed = {"starts_at": first, "date_2": second, "date_9": first, "final_stage": "table", "final_date": final}
    assert client.post(address, form_in(client.get(address), field="starts_at") | typed).status_code == 302
    assert night.row.round_dates == {"2": second, "3": final}
    client.post(address, form_in(client.get(address), field="starts_at") | {"rounds": 3})
    assert night.row.round_dates == {"2": second, "4": final}
