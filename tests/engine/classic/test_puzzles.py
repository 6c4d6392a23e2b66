"""Finding, grading and playing out puzzles."""

import pytest

from engine.classic.endgame.solver import TooHard, WrittenEndgame
from engine.classic.puzzles import Board, Effort, Kind, Puzzle, Question, answer, find_puzzles, puzzle_at
from engine.errors import IllegalAction

EXACT = Effort(100_000)


def written(hands, landlord=0, to_beat=None, passes=0):
    return WrittenEndgame(tuple(hands.split()), landlord, 0, to_beat, passes)


def graded(*position):
    return puzzle_at(Board.of(*written(*position).read()))


def ranks(moves):
    return ["".join(card[0] for card in move) for move in moves]


def play(position, *own_moves, want="reply", effort=EXACT):
    """The answer to these moves, which are given by rank."""
    last = answer(Question(position, []), effort)
    for move in own_moves:
        hand = list(last.frames[-1].hands[0])
        cards = tuple(hand.pop([card[0] for card in hand].index(rank)) for rank in move)
        last = answer(Question(position, [*last.moves, cards], is_strict=True), effort)
    return answer(Question(position, last.moves, want), effort) if want != "reply" else last


def test_a_found_puzzle_has_one_winning_move_which_the_first_hint_misses():
    puzzle = next(find_puzzles("test", [Kind(2, is_landlord=False)]))
    assert Kind.of(puzzle) == (2, False)
    assert puzzle.position.solve() == [puzzle.key]
    assert str(Board.of(*puzzle.position.read()).obvious_move()) != puzzle.key
    assert Puzzle.from_line(str(puzzle)) == puzzle


@pytest.mark.parametrize("hands", ["345 A2", "3A22 45", "33K A2"], ids=["no win", "many wins", "too short"])
def test_other_positions_are_no_puzzles(hands):
    assert graded(hands) is None


@pytest.mark.parametrize(
    ("position", "key", "themes"),
    [
        (("9JJJJA 57788TTAX", 0, "33"), "JJ", {"split_bomb", "hold_lead"}),
        (("5KA A 662", 1), "A", {"block", "hold_lead"}),
        (("4447TJQ22 8QQ 9JJJAAA2X", 2), "44", {"feed_partner", "split"}),
        (("3TTKKKAA TTQQXD", 1), "3KKK", {"kicker"}),
        (("338999K22 5TTA", 0, "66"), "pass", {"pass"}),
    ],
)
def test_themes_name_the_idea(position, key, themes):
    puzzle = graded(*position)
    assert (puzzle.key, set(puzzle.themes)) == (key, themes)


def test_more_traps_and_cards_make_a_higher_rating():
    assert graded("5KA A 662", 1).rating + 500 < graded("9JJJJA 57788TTAX", 0, "33").rating


def test_the_defence_resists_longest_and_a_forced_pass_is_made_for_the_player():
    held_out = play(written("3K 45A2"), "3")
    assert (ranks(held_out.moves), held_out.status) == (["3", "A", "", "2", "", "4"], "winning")
    helpless = play(written("34 2A", 0, "K"))
    assert (ranks(helpless.moves)[0], helpless.status) == ("", "lost")


def test_a_partner_plays_to_win():
    end = play(written("3K 4 56", 2), "3")
    assert (ranks(end.moves), end.status, end.frames[-1].turn) == (["3", "4"], "won", None)


def test_a_frame_shows_the_play_to_beat_and_the_cards_that_can():
    [frame] = play(written("45KK 99A 3", 0, "77", 1)).frames
    assert [move and ranks([move.cards]) for move in frame.last_moves] == [None, ["77"], [""]]
    assert (frame.to_beat.seat, ranks([frame.playable])) == (1, ["KK"])


def test_a_hint_is_the_quickest_win_and_a_solution_goes_to_the_end():
    assert ranks([play(written("33K A2"), want="hint").hint.cards]) == ["33"]
    solution = play(written("33K A2"), want="solution")
    assert (ranks(solution.moves), len(solution.frames), solution.status) == (["33", "", "K"], 4, "won")


def test_only_a_puzzle_insists_on_its_own_defence():
    position = written("3Q2 45K")
    [queen] = [card for card in play(position).frames[0].hands[0] if card[0] == "Q"]
    assert answer(Question(position, [(queen,), ()]), EXACT).status == "winning"
    with pytest.raises(IllegalAction, match="not_the_defence"):
        answer(Question(position, [(queen,), ()], is_strict=True), EXACT)


def test_with_no_steps_for_finesse_a_win_is_still_won_but_with_none_at_all_it_is_refused():
    position = written("9JJJJA 57788TTAX", 0, "33")
    assert play(position, want="solution", effort=Effort(100_000, finesse=0)).status == "won"
    with pytest.raises(TooHard):
        play(position, effort=Effort(10, finesse=100_000))
