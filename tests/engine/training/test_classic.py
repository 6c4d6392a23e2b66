import subprocess
import sys

import numpy as np
import pytest

from engine.classic.bots.expert.network import WIN, load
from engine.classic.bots.fast.lockstep import results
from engine.classic.bots.fast.moves import KINDS
from engine.classic.bots.fast.packed import RANKS, less, size, unpack
from engine.classic.bots.fast.table import COUNT, HAND, KNOWN, LANDLORD, SPEED, is_over
from engine.classic.dealing import pack_for
from engine.classic.ranks import ranks_of
from engine.classic.rules import ClassicRules
from engine.training.classic.playing import new_weights
from engine.training.classic.selfplay import practice_tables, self_play

RULES = (ClassicRules(), ClassicRules(mode="speed"))


def lessons_and_tables(hands, seed=0, **options):
    random = np.random.default_rng(seed)
    tables = practice_tables(random, 10)[:hands]
    return self_play(new_weights(random), tables, 0.2, random, **options), tables


def train(*arguments):
    return subprocess.run([sys.executable, "-m", "engine.training.classic", *arguments], capture_output=True, text=True)


def test_self_play_finishes_every_hand_and_repeats_from_a_seed():
    (samples, tables), (again, _) = lessons_and_tables(10), lessons_and_tables(10)
    assert all(map(is_over, tables))
    assert all(map(np.array_equal, samples, again))


def test_a_move_is_contrasted_with_the_others_of_its_decision():
    samples, _ = lessons_and_tables(10)
    assert samples.widths.sum() == len(samples.moves)
    assert np.allclose(np.add.reduceat(samples.contrasts, samples.widths.cumsum() - samples.widths), 0, atol=1e-6)


@pytest.mark.parametrize("seed", range(6))
def test_the_last_decision_is_taught_the_result_for_its_own_side(seed):
    samples, tables = lessons_and_tables(1, seed)
    by_landlord = samples.positions[-1, KINDS + RANKS + 1 + LANDLORD] == 1  # the seat follows the play to beat
    assert samples.move_targets[-1, WIN] == ((results(tables)[0] > 0) == by_landlord)


def test_with_forced_moves_every_hand_ends_in_a_lesson_of_certain_victory():
    samples, _ = lessons_and_tables(1, forced_too=True)
    assert samples.position_targets[-1, WIN] == pytest.approx(1, abs=0.05)


def test_a_practice_table_holds_a_whole_pack():
    for table in practice_tables(np.random.default_rng(0), 10):
        hands = table[HAND : HAND + 3]
        assert unpack(hands.sum()) == tuple(sorted(ranks_of(pack_for(RULES[table[SPEED]])), reverse=True))
        assert [*map(size, hands)] == [*table[COUNT : COUNT + 3]] == ([16, 13, 13] if table[SPEED] else [20, 17, 17])
        assert (size(table[KNOWN]), less(table[KNOWN], hands[0])) == (3, 0)


@pytest.mark.slow
def test_one_command_writes_weights_shaped_like_the_packaged_ones(tmp_path):
    run = train("--rounds=1", "--auction-steps=2", f"--out={tmp_path / 'weights.npz'}")
    assert (run.returncode, "100%" in run.stderr) == (0, True), run.stderr
    made, packaged = load(tmp_path / "weights.npz"), load()
    for name in packaged:
        assert [layer.shape for layer in made[name]] == [layer.shape for layer in packaged[name]]
        assert all(np.isfinite(layer).all() for layer in made[name])


@pytest.mark.slow
def test_it_refuses_at_once_to_train_for_a_folder_that_is_not_there(tmp_path):
    assert "cannot write to" in train(f"--out={tmp_path / 'missing' / 'weights.npz'}").stderr
