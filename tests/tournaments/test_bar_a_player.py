from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.sanctions import services
from tables.live.table import current
from tournaments.models import Entry


@pytest.fixture
def bar(make_user):
    return lambda user, kind, **terms: services.impose(make_user(is_moderator=True), user, kind, "作弊", **terms)


@pytest.mark.parametrize(("kind", "next_week"), [("ban", "withdrawn"), ("suspension", "registered")])
def test_a_barred_player_gives_up_each_place_that_they_cannot_take(plan_night, bar, kind, next_week):
    night = plan_night(4, max_players=3)
    barred, *_, waiting = night.players
    night.check_in(*night.players)
    later = night.create(starts_at=(timezone.now() + timedelta(days=7)).isoformat()).json()["id"]
    night.client(barred).post(f"/api/v1/tournaments/{later}/register/")

    bar(barred, kind, lasting=None if kind == "ban" else timedelta(days=1))
    assert (night.status_of(barred), night.status_of(waiting)) == ("withdrawn", "checked_in")
    assert Entry.objects.get(tournament=later).status == next_week
    assert night.refusal("check-in-player", user=str(barred.pk)) == "player_barred"


def test_a_player_banned_in_a_round_is_not_seated_again_and_their_score_can_be_corrected(start_night, bar):
    night = start_night(3, spares="bots")
    barred = night.players[0]
    bar(barred, "ban")
    night.play_round()
    assert night.seated(2) == set(night.players[1:])
    night.rule("correct-score", user=str(barred.pk), amount=-100)
    assert night.scores()[str(barred.pk)] == night.recount()[str(barred.pk)] - 100


def test_a_muted_organiser_can_run_a_tournament_but_their_words_reach_nobody(plan_night, bar):
    night = plan_night(3)
    night.check_in(*night.players)
    bar(night.organiser, "mute")
    assert night.create().json()["code"] == "muted"
    assert night.post("settings", name="新名字").json()["code"] == "muted"
    assert night.do("settings", name=night.row.name, rounds=2)["rounds"] == 2
    assert night.rule("start")["reason"] == ""
    night.rule("pause")
    assert "网络故障" not in str([night.get("log"), current(night.tables()[0]).table.rulings])
