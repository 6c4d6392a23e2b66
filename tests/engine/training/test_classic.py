import subprocess
import sys

import numpy as np
import pytest

from engine.classic.bots.expert.network import WEIGHTS_FILE, WIN, activations, judge, load
from engine.classic.bots.fast.lockstep import results
from engine.classic.bots.fast.moves import KINDS
from engine.classic.bots.fast.packed import RANKS, WILD, count, less, moved, size, unpack
from engine.classic.bots.fast.table import COUNT, HAND, KNOWN, LANDLORD, OPEN, SPEED, WILD_RANK, is_over
from engine.classic.dealing import pack_for
from engine.classic.ranks import ranks_of
from engine.classic.rules import ClassicRules
from engine.training.classic.growing import grown, new_weights
from engine.training.classic.playing import paces, sifted
from engine.training.classic.selfplay import practice_tables, self_play

RULES = (ClassicRules(), ClassicRules(mode="speed"))


def lessons_and_tables(hands, seed=0, wild=False, **options):
    random = np.random.default_rng(seed)
    tables = practice_tables(random, 10, wild=wild)[:hands]
    return self_play(new_weights(random), tables, 0.2, random, **options), tables


def train(*arguments):
    return subprocess.run([sys.executable, "-m", "engine.training.classic", *arguments], capture_output=True, text=True)


@pytest.mark.parametrize("wild", [False, True])
def test_self_play_finishes_every_hand_and_repeats_from_a_seed(wild):
    (samples, tables), (again, _) = lessons_and_tables(10, wild=wild), lessons_and_tables(10, wild=wild)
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


@pytest.mark.parametrize("wild", [False, True])
def test_a_practice_table_holds_a_whole_pack(wild):
    for table in practice_tables(np.random.default_rng(0), 10, wild=wild):
        hands = table[HAND : HAND + 3]
        assert count(hands.sum(), WILD) == 4 * wild
        ranks = unpack(moved(hands.sum(), WILD, table[WILD_RANK]))
        assert ranks == tuple(sorted(ranks_of(pack_for(RULES[table[SPEED]])), reverse=True))
        assert [*map(size, hands)] == [*table[COUNT : COUNT + 3]] == ([16, 13, 13] if table[SPEED] else [20, 17, 17])
        assert (size(table[KNOWN]), less(table[KNOWN], hands[0])) == (table[COUNT] if table[OPEN] else 3, 0)


def test_a_wider_network_judges_as_before():
    samples, _ = lessons_and_tables(2)
    packaged = load(WEIGHTS_FILE)
    wider, owners = grown(packaged, np.random.default_rng(0), 2), np.repeat(range(len(samples.widths)), samples.widths)
    assert wider["move"][1].shape == (321, 192)
    before, after = (judge(weights, samples.positions, samples.moves, owners) for weights in (packaged, wider))
    assert np.allclose(np.vstack(before), np.vstack(after), atol=1e-4)
    before, after = (activations(weights["critic"], samples.open_positions)[-1] for weights in (packaged, wider))
    assert np.allclose(before, after, atol=1e-4)


def test_a_new_input_starts_with_no_effect():
    first, *others = load(WEIGHTS_FILE)["critic"]
    larger = grown({"critic": [np.delete(first, -2, axis=0), *others]}, np.random.default_rng(0))["critic"][0]
    assert not larger[-2].any()
    assert np.array_equal(np.delete(larger, -2, axis=0), np.delete(first, -2, axis=0))


def test_sifting_skips_most_dull_decisions_and_keeps_the_mean():
    lessons = np.tile([1, 0.2, 0.01, 0.01], 5000)
    kept, weights = sifted(np.arange(len(lessons)), lessons, np.random.default_rng(0))
    assert (lessons[kept] == 1).sum() == 5000 < len(kept) < 10_000
    assert np.mean(weights[:, 0] * lessons[kept]) == pytest.approx(lessons.mean(), rel=0.02)


def test_a_resumed_run_warms_up_and_then_keeps_its_pace():
    whole, resumed = [*paces(0.002, 100)], [*paces(0.002, 100, done=60)]
    assert resumed[0].rate < whole[60].rate
    assert resumed[10:] == whole[70:]


@pytest.mark.slow
def test_one_command_trains_the_packaged_weights_further_and_resumes(tmp_path):
    out = tmp_path / "weights.npz"
    options = "--trainers=1", "--auction-steps=2", f"--checkpoints={tmp_path}", f"--out={out}"
    run = train("--rounds=1", *options)
    assert (run.returncode, "100%" in run.stderr) == (0, True), run.stderr
    assert train("--rounds=1", "--fresh", *options).returncode == 0
    made, packaged, saved = load(out), load(WEIGHTS_FILE), load(tmp_path / "round-0000001.npz")
    assert np.array_equal(made["move"][0], saved["move"][0])
    assert 0 < abs(made["move"][0] - packaged["move"][0]).max() < 0.1
    for name in packaged:
        assert [layer.shape for layer in made[name]] == [layer.shape for layer in packaged[name]]
        assert all(np.isfinite(layer).all() for layer in made[name])


@pytest.mark.slow
def test_it_refuses_at_once_to_train_for_a_folder_that_is_not_there(tmp_path):
    assert "cannot write to" in train(f"--out={tmp_path / 'missing' / 'weights.npz'}").stderr
