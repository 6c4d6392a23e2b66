from tables.live.table import current


def records(night, table_id, user=None):
    return night.client(user).get(f"/api/v1/tables/{table_id}/hands/").json()["results"]


def figures(night):
    lines = night.get("standings")["results"]
    return [(line["user"]["id"], line["score"], line["points"], line["wins"], line["hands"]) for line in lines]


def test_nothing_of_a_deal_shows_until_every_table_has_finished_it(start_night):
    night = start_night(6, format="duplicate", rounds=1, hands_per_round=2)
    fast, slow = night.tables()
    before = figures(night)
    night.play_table(fast)
    night.organiser.is_staff = True
    night.organiser.save()
    assert figures(night) == before
    assert records(night, fast) == records(night, fast, current(fast).people[0].user) == []
    watched = night.client().get(f"/api/v1/tables/{fast}/").json()
    assert (watched["view"], watched["reveal"], watched["totals"]) == (None, None, [0, 0, 0])

    night.play_table(slow, hands=1)
    assert [[record["number"] for record in records(night, table)] for table in (fast, slow)] == [[1], [1]]
    assert [[hand["hand"] for hand in hands] for *_, hands in figures(night)] == [[1]] * 6
    assert sum(night.scores().values()) == 6

    night.play_table(slow)
    assert [len(records(night, table)) for table in (fast, slow)] == [2, 2]


def test_each_deal_has_a_seed_of_its_own_which_the_bots_do_not_share(start_night):
    night = start_night(3, format="duplicate", hands_per_round=2)
    night.play_to_the_end()
    bot_seeds = {current(night.tables(number)[0]).event_plan.bot_seed for number in (1, 2)}
    assert len({hand.seed for hand in night.hands()} | bot_seeds) == 6


def test_a_deal_that_all_pass_scores_zero_and_is_not_dealt_again(start_night):
    night = start_night(6, format="duplicate", rules={"game": "classic"}, rounds=1)
    passive, active = night.tables()
    for _ in range(3):
        live = current(passive)
        body = {"id": live.turn_id, "turn_id": live.turn_id, "action": {"type": "pass"}}
        night.client(live.to_act[0].user).post(f"/api/v1/tables/{passive}/actions/", body)
    night.play_table(active)
    assert [record["scores"] for record in records(night, passive)] == [[0, 0, 0]]
    assert (night.row.status, sum(night.scores().values())) == ("finished", 6)


def test_nobody_who_has_seen_the_deals_can_take_another_seat(start_night):
    night = start_night(6, format="duplicate")
    done, playing = night.tables()
    night.play_table(done)
    finished, replaced = current(done).people[0].user, current(playing).people[0].user
    assert night.refusal("substitute", table=playing, seat=0, user=finished.pk) == "already_had_a_seat"
    night.rule("substitute", table=playing, seat=0, user=None)
    assert night.refusal("substitute", table=playing, seat=1, user=replaced.pk) == "already_had_a_seat"
    night.rule("substitute", table=playing, seat=0, user=replaced.pk)
    assert (current(playing).seats[0].user, night.status_of(replaced)) == (replaced, "checked_in")


def test_a_late_entrant_gets_only_fresh_deals(start_night):
    night = start_night(2, format="duplicate", opponents="bots")
    late = night.add_member()
    night.check_in(late)
    assert late not in night.seated()
    night.play_round()
    seen = {hand.seed for hand in night.hands().filter(released=True)}
    assert current(night.get(user=late)["table"]).hand.seed not in seen != set()


def test_the_bots_that_everybody_faces_cannot_be_replaced(start_night):
    night = start_night(2, format="duplicate", opponents="bots")
    assert night.refusal("substitute", table=night.tables()[0], seat=1, user=night.add_member().pk) == "fixed_bots"


def test_cancelling_releases_what_nobody_will_now_play(start_night):
    night = start_night(6, format="duplicate")
    done = night.tables()[0]
    night.play_table(done)
    night.rule("cancel")
    assert len(records(night, done)) == 1
