import os
import subprocess
import sys
from random import Random

import pytest

from engine import arena
from engine.chuxiong import CHUXIONG
from engine.chuxiong.actions import Bid, NameTrump, Pass, Play, PlayOn, TakeKitty
from engine.chuxiong.rules import ChuxiongRules, Payouts
from engine.game import Estimate
from tests.engine.chuxiong.positions import TOP_TRUMPS, after, after_calls, burying, dealt, leading, seen, text
from tests.engine.chuxiong.test_bot import STRONG, WEAK

SWEEPER = "D D X X 2h 2h 2s 2s Ah Ah Kh Kh As As Ac Ac"


def move(state):
    return CHUXIONG.bots["expert"](seen(state), Random(0))


def appraisal(state, action):
    return CHUXIONG.appraise(seen(state), action, Random(0))


def python(code, **environment):
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, env=os.environ | environment)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


def test_it_passes_a_weak_hand_and_bids_a_strong_one():
    assert move(dealt(WEAK)) == Pass()
    assert move(dealt(STRONG)) in (Bid(80), Bid(90), Bid(100), Bid(110))
    assert move(after_calls(dealt("", WEAK), "100")) == Pass()


def test_it_bids_spring_and_leaves_the_kitty_with_a_hand_that_cannot_lose():
    state = dealt(TOP_TRUMPS)
    assert move(state) == Bid("spring")
    assert move(after(state, Bid("spring"))) == NameTrump("h")
    assert move(after(state, Bid("spring"), NameTrump("h"))) == TakeKitty(False)


def test_it_goes_by_the_tables_own_payouts():
    assert move(dealt(SWEEPER)) == Bid("spring")
    plain_bids = [Bid(points) for points in range(80, 170, 10)]  # this hand makes any of them, for the same payout
    assert move(dealt(SWEEPER, payouts=Payouts(bid_spring=1, blind=1, made=20, spring=20))) in plain_bids


@pytest.mark.parametrize(("payouts", "plays_on"), [(Payouts(), True), (Payouts(made=5), False)])
def test_it_plays_on_for_spring_when_that_pays(payouts, plays_on):
    state = leading(SWEEPER, kitty="Jd Jd Qd Qd", payouts=payouts)
    while state.phase != "spring":
        state = after(state, CHUXIONG.hints(seen(state))[0])
    assert move(state) == PlayOn(plays_on)


def test_it_buries_its_losers():
    state = burying("D D X X 2h 2h 2s 2s Ah Ah Kh Kh As As Qc Jc", kitty="Ks Ks Qd Jd")
    assert text(move(state).cards) == "Qc Jc Qd Jd"


def test_an_appraisal_tells_what_a_blunder_costs():
    judged = appraisal(dealt(WEAK), Bid("spring"))
    assert judged.best == Pass()
    assert judged.after_played == Estimate(chance=0, score=-16)
    assert judged.after_best.score > -4


def test_an_appraisal_is_in_stakes_and_knows_a_certainty():
    state = after(dealt(TOP_TRUMPS, stake=5), Bid("spring"), NameTrump("h"))
    judged = appraisal(state, TakeKitty(True))
    assert (judged.after_best, judged.after_played) == (Estimate(1, 32), Estimate(1, 16))


def test_an_appraisal_counts_the_fine_of_a_throw_that_must_fail():
    state = leading(STRONG, kitty="Td Td Qd Qd")
    judged = appraisal(state, Play(("D", "X", "2h", "2s", "Ah", "Kh", "Qh", "Jh")))
    assert judged.after_played.chance < judged.after_best.chance - 0.2


def test_the_catalog_and_the_lower_levels_never_load_numba():
    code = (
        "import sys; from engine import arena, catalog, record;"
        "game, rules = record.decode_rules({'game': 'chuxiong'});"
        "list(arena.rounds(game, rules, game.bots['easy'], game.bots['normal'], deals=1, seed=0));"
        "print('numba' in sys.modules)"
    )
    assert python(code) == "False"


@pytest.mark.slow
def test_with_nowhere_to_keep_a_cache_it_still_compiles():
    code = "from engine.chuxiong.bots.fast import referee; print(referee.payout(blank(referee.Position)))"
    code = "from engine.chuxiong.bots.fast.compiling import blank;" + code
    unwritable = {"NUMBA_CACHE_LOCATOR_CLASSES": "UserProvidedCacheLocator", "NUMBA_CACHE_DIR": f"{__file__}/cache"}
    assert python(code, **unwritable) == "0"


@pytest.mark.slow
@pytest.mark.parametrize(("better", "worse", "deals"), [("normal", "easy", 25), ("expert", "normal", 20)])
def test_each_level_beats_the_one_below(better, worse, deals):
    bots = CHUXIONG.bots[better], CHUXIONG.bots[worse]
    tables = [ChuxiongRules(players=players) for players in (3, 4, 5)]
    played = [one for rules in tables for one in arena.rounds(CHUXIONG, rules, *bots, deals=deals, seed=0)]
    score = arena.result(played, stake=1).challenger.score
    assert score.mean > score.margin
