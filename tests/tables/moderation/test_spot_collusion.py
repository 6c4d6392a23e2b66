from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import Sanction, User
from config.schedule import job
from tables.models import Hand, Table
from tables.moderation import collusion, selectors
from tables.moderation.collusion import PlayedHand, Player
from tables.moderation.models import Finding
from tables.moderation.selectors import findings_for, recent_hands
from tables.moderation.services import scan_for_collusion
from tables.ratings.models import CountedHand, Result
from tests.support import ROOT
from tests.support.tasks import work_off
from tests.tables.moderation import simulation


def hand(landlord, *farmers, won=True, stake=1, table="t", at=None):
    stake *= 1 if won else -1
    players = (Player(landlord, True, stake * len(farmers)), *(Player(farmer, False, -stake) for farmer in farmers))
    return PlayedHand(table, "classic", at, players)


def pairs(signs):
    return [sign[:2] for sign in signs]


def evenings(tables, *, matched=True):
    """On each of ten, 1 and 2 share one of so many tables, and nobody else comes twice."""
    fresh = iter(range(3, 10_000))
    return [
        hand(
            *((next(fresh), next(fresh)) if n else (1, 2)),
            next(fresh),
            table=f"{day}-{n}",
            at=day * 86_400 if matched else None,
        )
        for day in range(10)
        for n in range(tables)
    ]


def test_meeting_each_time_stands_out_only_where_there_was_other_company():
    [sign] = collusion.signs_of_meeting(evenings(10))

    assert sign == pytest.approx((1, 2, 10, 1, 0.1, 10))
    assert pairs(collusion.signs_of_meeting(evenings(1))) == []


def test_friends_in_their_own_room_never_stand_out_for_meeting():
    assert pairs(collusion.signs_of_meeting(evenings(10, matched=False))) == []


def test_points_must_flow_steadily():
    even = [hand(2, 1, won=bool(n % 2)) for n in range(30)]

    assert pairs(collusion.signs_of_flow([hand(2, 1)] * 10 + [hand(1, 2, won=False)] * 10)) == [(1, 2)]
    assert pairs(collusion.signs_of_flow([*even, hand(2, 1, stake=4096)])) == []


def test_losing_to_one_opponent_stands_out_but_losing_to_all_does_not():
    to_one = [hand(2, 1)] * 40
    usual = [hand(*seats, won=bool(n % 2)) for n in range(40) for seats in ((2, 4), (3, 1), (3, 4))]
    hopeless = [hand(2, 4, won=bool(n % 2)) for n in range(40)] + [hand(3, 1)] * 40

    assert pairs(collusion.signs_of_soft_play(to_one + usual)) == [(1, 2)]
    assert pairs(collusion.signs_of_soft_play(to_one + hopeless)) == []


def test_three_who_only_play_each_other_have_no_record_to_fall_short_of():
    closed = [hand(2, 1, 3)] * 60 + [hand(3, 1, 2, won=False)] * 60 + [hand(4, 5, 6, won=False)] * 60

    assert pairs(collusion.signs_of_soft_play(closed)) == []


def test_a_simulated_month_flags_blatant_colluders_and_spares_the_honest():
    tally = simulation.flagged([99])

    assert tally[simulation.BLATANT]["Any"] == tally[simulation.BLATANT]["People"]
    assert tally[simulation.FEEDERS]["Any"] >= 0.8 * tally[simulation.FEEDERS]["People"]
    assert tally[simulation.STRANGERS]["Any"] <= 0.01 * tally[simulation.STRANGERS]["People"]
    assert tally[simulation.FRIENDS]["Together"] == 0
    assert tally[simulation.FRIENDS]["Any"] <= 0.05 * tally[simulation.FRIENDS]["People"]


@pytest.mark.slow
def test_the_manual_gives_the_simulations_figures():
    assert simulation.table() in (ROOT / "docs/moderation.md").read_text("utf-8")


@pytest.fixture
def feed(transactional_db, make_user):
    """`feed(n)` stores n counted hands in which one person loses to another."""
    loser, winner = make_user("送分的"), make_user("收分的")
    table = Table.objects.create(rules={}, options={}, hand_count=1, clock=30, host=winner, status="finished")
    blank = {"number": 1, "format": 1, "rules": {}, "deal": {}, "players": [], "shuffle_version": 1}

    def store(hands):
        for _ in range(hands):
            row = Hand.objects.create(table=table, deal_number=table.hands.count(), ended_at=timezone.now(), **blank)
            counted = CountedHand.objects.create(hand=row, game="classic", rated=False, voided=False)
            for seat, (user, role, score) in enumerate([(winner, "landlord", 2), (loser, "farmer", -1)]):
                Result.objects.create(
                    counted=counted, user=user, rated=False, seat=seat, role=role, score=score, statistics={}
                )

    return store


def test_a_worker_finds_a_sign_and_nobody_is_punished(feed, desk):
    feed(15)

    job("collusion").tick()
    work_off()

    assert [(one.kind, str(one.first), str(one.second)) for one in Finding.objects.all()] == [
        ("flow", "送分的", "收分的")
    ]
    assert "In 15 hands as opponents, 100% of the points" in desk.get("/moderation/signs/").text
    assert not Sanction.objects.exists()
    assert not User.objects.filter(is_active=False).exists()


def test_a_stored_sign_says_how_many_hands_the_pair_has_shared_by_now(feed, desk, make_user):
    feed(15)
    scan_for_collusion()
    finding = Finding.objects.get()
    feed(5)
    old, voided, as_partners, with_another, _ = CountedHand.objects.order_by("-pk")[:5]
    Hand.objects.filter(counted=old).update(ended_at=timezone.now() - timedelta(days=400))
    CountedHand.objects.filter(pk=voided.pk).update(voided=True)
    as_partners.results.update(role="farmer")
    with_another.results.filter(user=finding.second).update(user=make_user())

    for page in ("/moderation/signs/", f"/moderation/people/{finding.second_id}/"):
        assert "They have shared 18 hands in all." in desk.get(page).text


def test_a_dismissed_sign_returns_with_twice_the_evidence(feed, desk, moderator):
    feed(15)
    scan_for_collusion()
    desk.post(f"/moderation/signs/{Finding.objects.get().pk}/dismiss/")

    for more, shown in ((14, 0), (1, 1)):
        feed(more)
        scan_for_collusion()
        assert findings_for(moderator).count() == shown


def test_the_window_is_bounded_in_hands_and_in_days(feed, monkeypatch):
    feed(15)
    scan_for_collusion()
    monkeypatch.setattr(selectors, "MAX_SCANNED_HANDS", 5)
    assert len(recent_hands()) == 5

    Hand.objects.update(ended_at=timezone.now() - timedelta(days=31))
    scan_for_collusion()

    assert (recent_hands(), Finding.objects.count()) == ([], 0)


def test_a_real_hand_in_a_room_is_read_as_it_was_scored(party):
    table = party()
    table.finish()
    job("ratings").tick()
    work_off()

    [read] = recent_hands()

    assert {player.user: player.score for player in read.players} == {
        user.pk: score for user, score in zip(table.users, table.hand.scores, strict=True)
    }
    assert (read.matched_at, len(list(read.opponents()))) == (None, 2)
