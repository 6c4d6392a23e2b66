"""The snapshot says what was ruled, why a table closed, and why it waits."""

import pytest
from django.utils import translation

from accounts.site.models import SiteSettings
from accounts.site.selectors import cache_settings, stored_settings
from tables.live import settle
from tables.models import Closure
from tables.models.ruling import Ruling, RulingKind
from tables.services import directing


@pytest.mark.parametrize("kind", RulingKind)
def test_every_ruling_is_worded_in_both_languages(kind):
    sentences = set()
    for language in ("en", "zh-hans"):
        with translation.override(language):
            sentences.add(Ruling(kind, number=2, seat=1).sentence(["甲", "乙"]))
    assert len(sentences) == 2


def test_a_ruling_reaches_the_players_with_its_reason_and_no_outsider(party, make_user, api_client):
    table = party()
    directing.announce([table.id], Ruling(RulingKind.HAND_VOIDED, "有人看到了牌", number=1))
    [ruling] = table.clients[1].get(table.url(), headers={"Accept-Language": "en"}).json()["rulings"]
    assert (ruling["kind"], ruling["text"], ruling["reason"]) == ("hand_voided", "Hand 1 was voided.", "有人看到了牌")
    assert api_client(make_user()).get(table.url()).json()["rulings"] == []


def test_only_the_latest_rulings_are_kept(party):
    table = party()
    for number in range(7):
        directing.announce([table.id], Ruling(RulingKind.TIME_ADDED, str(number), number=30))
    rulings = table.snapshot()["rulings"]
    assert [ruling["reason"] for ruling in rulings] == list("23456")
    assert len({ruling["id"] for ruling in rulings}) == 5


def test_a_table_says_why_it_closed(party):
    cancelled, closed, voided, played = (party() for _ in range(4))
    settle.close_table(cancelled.id, Closure.CANCELLED)
    settle.close_table(closed.id)
    settle.void_table(voided.id)
    played.finish()
    deserted = party(people=1, ready=False)
    deserted.post(0, "leave")
    closures = [table.snapshot()["closure"] for table in (cancelled, closed, voided, deserted, played)]
    assert closures == ["cancelled", "admin", "admin", "deserted", None]


def test_a_first_time_out_is_told_until_the_players_next_move(party, wait):
    table = party(clock=10)
    [late] = table.turn
    wait(11)
    assert [table.snapshot(who)["time_outs"] for who in range(3)] == [int(who == late) for who in range(3)]
    table.post(late, "auto-play", on=False)
    assert table.snapshot(late)["time_outs"] == 0


def test_maintenance_that_begins_during_the_countdown_is_pushed_to_the_table(party, wait, settings):
    settings.DIZHU_PACE = 1
    table = party(hands=2)
    table.play_hand()
    wait(1)
    counting = table.snapshot()
    assert counting["next_deal_at"]
    SiteSettings(pk=1, maintenance=True).save()
    cache_settings(stored_settings())
    wait(10)
    held = table.snapshot()
    assert (held["version"], held["maintenance"], held["next_deal_at"]) == (counting["version"] + 1, True, None)
    SiteSettings(pk=1).save()
    cache_settings(stored_settings())
    wait(2)
    assert (table.snapshot()["maintenance"], table.hand.number) == (False, 2)


def test_a_locked_seat_cannot_be_taken_back(party):
    table = party()
    [seat] = table.turn
    directing.put_on_auto_play(table.id, seat, locked=True)
    answers = [table.post(seat, "auto-play", on=False), table.act(seat, {"type": "pass"})]
    assert [answer.json()["code"] for answer in answers] == ["withdrawn_by_organiser"] * 2
    directing.unlock(table.id, seat)
    assert not table.post(seat, "auto-play", on=False).json()["seats"][seat]["auto_play"]
