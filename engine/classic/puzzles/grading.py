"""Whether a position makes a puzzle, how hard it is, and what it is about."""

from collections.abc import Callable, Iterator
from math import log2
from typing import Final, NamedTuple

from engine.classic.endgame.plays import PASS, PackedPlay, TooHard, size, tally
from engine.classic.endgame.solver import Endgame, Solver
from engine.classic.planning import fewest_plays
from engine.classic.puzzles.board import Board
from engine.classic.puzzles.puzzle import THEMES, Puzzle, Theme, id_for
from engine.classic.ranks import BIG, SMALL
from engine.classic.shapes import BOMB

_MOST_STEPS: Final = 25_000  # to solve and grade a puzzle, so that its defence answers at once
_FEWEST_MOVES: Final = 3  # legal ones at the start, so that a guess will not do
_FEWEST_TURNS: Final = 5


class _Choice(NamedTuple):
    """One of the player's turns in the solution."""

    board: Board
    moves: list[PackedPlay]
    winning: list[PackedPlay]

    @property
    def is_trap(self) -> bool:
        return len(self.winning) < len(self.moves) and not _is_among(self.board.obvious_move(), self.winning)


def key_move(solver: Solver, endgame: Endgame, obvious: PackedPlay) -> PackedPlay | None:
    """The winning move, if there is exactly one and it is not the obvious one."""
    if len(moves := solver.moves(endgame)) < _FEWEST_MOVES or solver.wins_with(endgame, obvious):
        return None
    winning = (move for move in moves if solver.wins_with(endgame, move))
    key = next(winning, None)
    return key if next(winning, None) is None else None


def puzzle_at(board: Board) -> Puzzle | None:
    """None unless the position has a `key_move`, and is neither trivial nor slow to solve. Seat 0 must be to move."""
    solver = Solver(board.rules, _MOST_STEPS)
    try:
        if (key := key_move(solver, board.endgame, board.obvious_move())) is None:
            return None
        choices, end = _solution(board, solver)
        if len(end.moves) < _FEWEST_TURNS:
            return None
    except TooHard:
        return None
    position = board.written()
    return Puzzle(id_for(position), position, str(key), _rating(choices), _themes(choices, end))


def _solution(board: Board, solver: Solver) -> tuple[list[_Choice], Board]:
    choices = []
    while not (endgame := board.endgame).is_over:
        if endgame.turn == board.player:
            choices.append(_Choice(board, solver.moves(endgame), solver.winning_moves(endgame)))
        board = board.after(board.cards_for(solver.best_move(endgame).cards))
    return choices, board


def _rating(choices: list[_Choice]) -> int:
    """An estimate from the luck that guessing would need, the traps on the way, and the cards to think about."""
    first = choices[0]
    luck = sum(log2(len(choice.moves) / len(choice.winning)) for choice in choices)
    traps = sum(choice.is_trap for choice in choices)
    cards = sum(map(size, first.board.endgame.hands))
    rating = 400 + 70 * luck + 110 * traps + 25 * cards + 100 * _splits(first.board, first.winning[0])
    return round(round(rating, -1))


def _themes(choices: list[_Choice], end: Board) -> tuple[Theme, ...]:
    """Most describe the first move. A bomb may have to be split at any turn."""
    board, key = choices[0].board, choices[0].winning[0]
    rivals = [move for move in choices[0].moves if move != key]
    can_be_beaten, plays_high = any(_answers(board, key)), _shuts_out_low_cards(board, key, rivals)
    blocks = plays_high and len(board.hands) == 3 and board.endgame.landlord == 1
    feeds = _feeds_partner(board, key, end) and not blocks
    is_other_kind = board.standing is None and key.ceiling != board.obvious_move().ceiling
    found: dict[Theme, bool] = {
        "split_bomb": _is_needed(_splits_bomb, choices),
        "feed_partner": feeds,
        "hold_lead": key is not PASS and not key.is_bomb and not can_be_beaten,
        "block": blocks,
        "force": plays_high and can_be_beaten and not (blocks or feeds),
        "split": _splits(board, key) and not _splits_bomb(board, key),
        "kicker": any(move.strength == key.strength for move in rivals),
        "bomb": key.is_bomb,
        "pass": key is PASS,
    }
    found["shape"] = is_other_kind and not any(found.values())  # it is true of many, so it is only a last resort
    return tuple(theme for theme in THEMES if found[theme])


def _is_among(move: PackedPlay, moves: list[PackedPlay]) -> bool:
    return any(move.cards == other.cards for other in moves)


def _is_needed(test: Callable[[Board, PackedPlay], bool], choices: list[_Choice]) -> bool:
    """Whether at some turn every winning move is of this kind, and some losing move is not."""
    return any(
        all(test(board, move) for move in winning) and not all(test(board, move) for move in moves)
        for board, moves, winning in choices
    )


def _splits_bomb(board: Board, move: PackedPlay) -> bool:
    held, played = tally(board.endgame.hands[board.player]), tally(move.cards)
    splits_rocket = held[SMALL] and held[BIG] and played[SMALL] != played[BIG]
    return bool(splits_rocket) or any(0 < count < had == BOMB.width for count, had in zip(played, held, strict=True))


def _splits(board: Board, move: PackedPlay) -> bool:
    """Whether the move breaks up a set or a chain, so that no fewer plays are left than before."""
    hand, plan = board.endgame.hands[board.player], fewest_plays().plan
    return move is not PASS and len(plan(tally(hand - move.cards)).parts) >= len(plan(tally(hand)).parts)


def _answers(board: Board, move: PackedPlay) -> Iterator[PackedPlay]:
    """The opponents' plays that beat the move."""
    for seat, hand in enumerate(board.endgame.hands):
        if not board.are_partners(seat, board.player):
            yield from (answer for answer in board.rules.plays(hand) if answer.beats(move))


def _feeds_partner(board: Board, key: PackedPlay, end: Board) -> bool:
    """The partner plays on the first move's round, and is the one who goes out."""
    partner = end.moves[-1].seat
    first_round = end.moves[1 : len(board.hands)]
    return key is not PASS and partner != board.player and any(m.seat == partner and m.cards for m in first_round)


def _shuts_out_low_cards(board: Board, key: PackedPlay, rivals: list[PackedPlay]) -> bool:
    """Whether a lower play of the same kind would let an opponent answer with cards that cannot beat this one."""
    if key is PASS or key.is_bomb:
        return False
    lower = (move for move in rivals if move.ceiling == key.ceiling and move.strength < key.strength)
    return any(answer.strength <= key.strength for move in lower for answer in _answers(board, move))
