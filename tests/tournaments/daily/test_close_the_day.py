from datetime import timedelta

import pytest

from tables.live.table import current
from tables.models import Hand
from tests.tournaments.daily.playing import cautious, first_hint, play_deals
from tournaments.daily.models import Day
from tournaments.daily.services.closing import close_forgotten_practice

DAY = {"game": "classic", "date": "2027-03-05"}


def test_nothing_shows_the_deals_before_the_day_is_over(player, play_par, client):
    one, scout = player(), player()
    one.start()
    assert one.at_table("expert-hint").json()["code"] == "not_practice"
    par = play_par()
    play_deals(one.table, 5)
    assert (one.daily()["par"], {deal["par"] for deal in one.daily()["deals"]}) == (par, {None})
    play_deals(one.table, 1)
    assert sum(deal["par"] for deal in one.daily()["deals"]) == par

    day = Day.objects.get()
    client.force_login(one.user)
    for table_id in (one.table, day.par_table_id):
        watched = scout.at_table(table=table_id).json()
        assert [watched[name] for name in ("view", "outcome", "reveal", "replay")] == [None] * 4
        assert one.at_table("hands", table=table_id).json()["results"] == []
        for route in ("hands/1", "hands/1/replay", "hands/1/review"):
            assert one.at_table(route, table=table_id).status_code == 404
        assert client.get(f"/t/{table_id}/hands/1/record.json").status_code == 404
    assert one.at_table().json()["reveal"] is None
    assert one.client.get("/api/v1/me/history/").json()["results"] == []
    assert one.client.post("/api/v1/daily/practice/", DAY).json()["code"] == "day_not_over"
    assert one.client.get("/api/v1/daily/comparison/", DAY).json()["code"] == "day_not_over"
    sent = client.get(f"/t/{one.table}/").text + client.get("/daily/").text + str(one.daily())
    plan = day.par_table.event_plan
    assert not [secret for secret in (*plan.seeds, plan.bot_seed, day.par_table_id) if secret in sent]


def test_at_the_sites_midnight_the_hands_are_released_and_there_are_new_deals(player, after_midnight):
    one, quitter = player(), player()
    score, yesterdays = one.finish(), one.table
    play_deals(quitter.start()["id"], 2)
    after_midnight(-1)
    assert (one.daily()["date"], one.at_table().json()["reveal"]) == ("2027-03-05", None)

    after_midnight(1)
    assert one.at_table().json()["reveal"]
    assert [record["proof"]["seed"] for record in one.at_table("hands").json()["results"]] == list(
        current(yesterdays).event_plan.seeds
    )
    assert quitter.at_table().json()["closure"] == "expired"
    assert (quitter.daily(**DAY)["score"], one.daily(**DAY)["players"], one.daily(**DAY)["closed"]) == (None, 1, True)
    assert (one.daily()["date"], one.daily()["score"], one.daily()["streak"]) == ("2027-03-06", None, 1)
    assert not {*current(one.start()["id"]).event_plan.seeds} & {*current(yesterdays).event_plan.seeds}
    past = one.client.get("/api/v1/daily/days/").json()["results"]
    assert past == [{"date": "2027-03-05", "closed": True, "score": score, "par": None}]


def test_those_who_play_at_midnight_have_half_an_hour_and_nothing_is_released_meanwhile(player, after_midnight, clock):
    quick, slow = player(), player()
    after_midnight(-2)
    quick.start()
    slow.start()
    after_midnight(2)
    score = play_deals(quick.table).seats[0].total
    clock.shift(timedelta(minutes=25))
    play_deals(slow.table, 1)
    after_midnight(29)
    assert not Hand.objects.filter(released=True).exists()
    assert quick.client.post("/api/v1/daily/practice/", DAY).json()["code"] == "day_not_over"

    assert slow.at_table().json()["status"] == "playing"
    after_midnight(30)
    assert slow.at_table().json()["closure"] == "expired"
    assert [place["score"] for place in quick.daily(**DAY)["standings"]] == [score]


def test_a_past_day_is_practised_with_open_records_and_counts_for_nothing(player, after_midnight, clock):
    one = player()
    first_cards = one.start()["view"]["hand"]
    after_midnight()

    practice = one.client.post("/api/v1/daily/practice/", DAY).json()
    assert (practice["view"]["hand"], practice["practice"]) == (first_cards, True)
    assert one.client.post("/api/v1/daily/practice/", DAY).json()["id"] == practice["id"]
    play_deals(practice["id"])
    assert len(one.at_table("hands", table=practice["id"]).json()["results"]) == 6
    assert [one.daily(**DAY)[name] for name in ("score", "streak", "standings")] == [None, 0, []]

    forgotten = one.client.post("/api/v1/daily/practice/", DAY).json()["id"]
    for days, status in ((1, "playing"), (2, "finished")):
        clock.shift(timedelta(days=days))
        close_forgotten_practice()
        assert current(forgotten).table.status == status


def test_a_recent_day_that_nobody_opened_can_be_practised_and_compared_with_par(player, play_par, client):
    one, other, quiet_day = player(), player(), {"date": "2027-02-03"}
    assert "/daily/2027-03-04/" in client.get("/daily/").text
    assert "/daily/2027-02-03/practice/" in client.get("/daily/2027-02-03/").text
    assert (one.daily(**quiet_day)["closed"], Day.objects.exists()) == (True, False)

    practice, same = (who.client.post("/api/v1/daily/practice/", quiet_day).json() for who in (one, other))
    assert (practice["view"]["hand"], practice["practice"]) == (same["view"]["hand"], True)
    play_deals(practice["id"], 1)
    par = play_par()
    assert [one.daily(**quiet_day)[name] for name in ("par", "score", "streak")] == [par, None, 0]
    compared = one.client.get("/api/v1/daily/comparison/", quiet_day).json()
    assert [line["who"] for line in compared["deals"][0]["lines"]] == ["you", "par"]


@pytest.mark.parametrize(
    ("day", "code"), [("2027-02-02", "no_such_day"), ("2027-03-05", "day_not_over"), ("2027-03-06", "no_such_day")]
)
def test_practice_opens_no_day_that_is_long_past_or_not_over(player, day, code):
    assert player().client.post("/api/v1/daily/practice/", {"date": day}).json()["code"] == code
    assert not Day.objects.exists()


def test_the_comparison_shows_the_first_move_that_differed(player, play_par, after_midnight, client):
    def passes_at_first(live, seat):
        return cautious(live, seat) if (live.hand.number, live.move_count) == (1, 0) else first_hint(live, seat)

    one, best = player(is_guest=True), player()
    one.finish(choose=passes_at_first)
    best.finish()
    play_par()
    after_midnight()

    shown = one.client.get("/api/v1/daily/comparison/", DAY, headers={"Accept-Language": "en"}).json()
    first, *others = (deal["lines"] for deal in shown["deals"])
    assert (shown["best"]["id"], [line["who"] for line in first]) == (str(best.user.pk), ["you", "par", "best"])
    assert first[1]["difference"]["step"] == 0
    assert "bid" in first[1]["difference"]["played"]
    assert first[1]["difference"]["instead_of"] != first[1]["difference"]["played"]
    assert [line["difference"] for lines in others for line in lines] == [None] * 15
    assert client.get(first[1]["replay"]).status_code == 200
    assert client.get("/daily/2027-03-05/comparison/").text.count("&amp;step=0") == 12


def test_in_classic_other_suits_are_no_difference(player, play_par, after_midnight):
    def other_suits(live, seat):
        action, hand = first_hint(live, seat), live.view_from(seat).hand
        if len(getattr(action, "cards", ())) != 1:
            return action
        twins = [card for card in hand if card[0] == action.cards[0][0] and card not in action.cards]
        return type(action)(cards=tuple(twins[:1]) or action.cards)

    one = player()
    one.finish(choose=other_suits)
    play_par()
    after_midnight()
    shown = one.client.get("/api/v1/daily/comparison/", DAY).json()
    assert [line["difference"] for deal in shown["deals"] for line in deal["lines"]] == [None] * 12
