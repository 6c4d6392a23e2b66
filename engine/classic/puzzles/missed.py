"""Finding the moment at which a seat gave away a forced win, in a hand that was really played."""

from collections.abc import Container, Sequence
from contextlib import suppress
from typing import NamedTuple

from engine.classic import play
from engine.classic.actions import Pass, Play
from engine.classic.endgame.plays import PASS, PackedPlay, PlayRules, TooHard, pack
from engine.classic.endgame.solver import Endgame, Solver, WrittenEndgame
from engine.classic.puzzles.board import Board
from engine.classic.ranks import ranks_of
from engine.classic.rules import SEATS, seat_after
from engine.classic.state import State


class MissedWin(NamedTuple):
    frame: int  # the index of the losing move among the hand's actions
    position: WrittenEndgame  # before it, with the seat renumbered as 0


def missed_win(turns: Sequence[tuple[object, object]], own: Container[int], steps: int) -> MissedWin | None:
    """The last of the turns in `own` that turned a win with open cards into a loss.

    `turns` has the state before each action of a hand of any game, and the action. We search back from the end until
    the steps are spent. A board cannot show wild cards, so a hand with them has no such moment.
    """
    solver = None
    with suppress(TooHard):
        for frame, (state, action) in reversed(list(enumerate(turns))):
            if not (isinstance(state, State) and state.phase == "play" and state.wild is None):
                break
            if frame not in own or not isinstance(action, Play | Pass):
                continue
            rules, endgame = PlayRules(None, state.rules.rocket_kickers), _opened(state)
            solver = solver or Solver(rules, steps)
            if solver.wins(endgame) and not solver.wins_with(endgame, rules.packed(action)):
                return MissedWin(frame, Board.of(endgame, rules).written())
    return None


def _opened(state: State) -> Endgame:
    assert state.landlord is not None
    seats = [seat_after(state.turn[0], step) for step in range(SEATS)]
    to_beat, passes = PASS, 0
    if standing := play.standing(state.moves):
        to_beat = PackedPlay.of(play.combo_of(standing), pack(ranks_of(standing.cards)))
        passes = SEATS - 1 - seats.index(standing.seat)
    hands = tuple(pack(ranks_of(state.hands[seat])) for seat in seats)
    return Endgame(hands, seats.index(state.landlord), 0, to_beat, passes)
