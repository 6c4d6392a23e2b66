import re

import pytest

from tables.models import Seat
from tests.support.forms import form_in
from tests.tournaments.views.reading import page, poll, text_of
from tournaments.forms.desk import FORMS


@pytest.fixture
def rule(browse):
    def submit(night, ruling, **fields):
        response = browse(night.organiser).post(page(night, f"desk/{ruling}/"), {"reason": "网络故障", **fields})
        assert response.status_code == 302, response.context["form"].errors

    return submit


def test_an_organiser_checks_several_in_and_starts_early(plan_night, rule):
    night = plan_night(4)
    rule(night, "check-in", users=[player.pk for player in night.players])
    rule(night, "withdraw", user=night.players[3].pk)
    rule(night, "start")
    assert night.seated() == set(night.players[:3])


def test_each_ruling_takes_effect_and_players_read_its_reason(start_night, rule, browse):
    night = start_night(3)
    table, newcomer = night.tables()[0], night.add_member()
    rule(night, "pause")
    assert night.row.paused
    rule(night, "resume")
    rule(night, "add-time", table_id=table, seconds=120)
    rule(night, "substitute", seat=f"{table}:1", user=newcomer.pk)
    rule(night, "substitute", seat=f"{table}:2", user="bot")
    assert list(Seat.objects.filter(table=table).values_list("user", flat=True))[1:] == [newcomer.pk, None]
    rule(night, "void-hand", table_id=table, hand_number=1)
    assert night.hands().get().voided
    rule(night, "correct-score", user=newcomer.pk, amount=-5)
    assert night.scores()[str(newcomer.pk)] == -5
    rule(night, "cancel")
    shown = text_of(browse(newcomer).get(page(night)))
    assert "added 120 seconds for table 1 of round 1. Reason: 网络故障" in shown
    assert [notice["text"] in shown for notice in night.get("log")["results"]] == [True] * 8


def test_a_double_tap_corrects_a_score_once_and_a_fresh_form_again(start_night, browse):
    night = start_night(3)
    player, client, address = night.players[0].pk, browse(night.organiser), page(night, "desk/correct-score/")
    first, second = (form_in(client.get(address), field="amount") for _ in range(2))
    for form in (first, first, second):
        client.post(address, form | {"user": player, "amount": 5, "reason": "网络故障"})
    assert night.scores()[str(player)] == 10


def test_a_refused_ruling_keeps_what_was_typed(plan_night, browse):
    night = plan_night()
    response = browse(night.organiser).post(page(night, "desk/start/"), {"reason": "人已到齐"})
    assert "At least 3 players must check in first." in text_of(response)
    assert 'value="人已到齐"' in response.text
    night.check_in(*(night.add_member() for _ in range(3)))
    browse(night.organiser).post(page(night, "desk/start/"), {"reason": "人已到齐"})
    assert night.row.status == "running"


def test_no_ruling_is_made_without_a_reason_or_by_a_player(start_night, browse):
    night = start_night(3)
    organiser, player = browse(night.organiser), browse(night.players[0])
    assert player.get(page(night, "desk/")).status_code == 403
    assert organiser.get(page(night, "desk/shuffle/")).status_code == 404
    for ruling in FORMS:
        address = page(night, f"desk/{ruling}/")
        if ruling not in ("next-round", "move-round", "add-round", "end-early"):  # theirs is optional
            assert "reason" in organiser.post(address, {"reason": " "}).context["form"].errors
        assert player.get(address).status_code == player.post(address, {"reason": "想赢"}).status_code == 403
    assert not night.row.notices.exists()


def test_the_part_that_polls_flags_the_slow_and_holds_no_field(start_night, browse):
    night = start_night(3, clock=60)
    client = browse(night.organiser)
    opened = client.get(page(night, "desk/pause/"))
    assert "Slow" not in text_of(opened)
    night.do("withdraw", next(user for user in night.players if user.seats.get().number == 2))
    night.wait(40)
    fresh = poll(client, opened)
    assert all(flag in text_of(fresh) for flag in ("Slow", "Offline", "Auto-play"))
    assert not any(tag in fresh.text for tag in ("<input", "<form", "<select", "<details"))


def test_namesakes_are_told_apart_by_remark_on_the_desk_and_by_number_elsewhere(plan_night, browse):
    night = plan_night(4)
    namesakes = {"财务部": night.players[0], "销售部": night.players[1]}
    for remark, player in namesakes.items():
        player.display_name = "张伟"
        player.save()
        night.club.roster.create(user=player, name="张伟", note=remark)
        night.do("register", player)
    client = browse(night.organiser)

    def check(*desk_routes):
        for route in desk_routes:
            shown = text_of(client.get(page(night, route)))
            assert all(f"张伟 ({remark})" in shown for remark in namesakes)
            assert not any(player.username in shown for player in namesakes.values())
        shown = text_of(client.get(page(night)))
        assert not any(remark in shown for remark in namesakes)
        assert set(re.findall(r"张伟(?: #\d+)?", shown)) == {f"张伟 #{player.pk}" for player in namesakes.values()}

    check("desk/", "desk/check-in/")
    night.check_in(*night.players[:3])
    night.wait(night.LEAD)
    check("desk/", "desk/substitute/")
