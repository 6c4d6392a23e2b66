"""Finding puzzles among the hands that the normal bots are left with, late in their games.

Hardly any position of a real game is a puzzle, since most are won or lost whatever is played. So we
collect the hands of many games, and match each with others that the same roles held.
"""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Final, NamedTuple

from engine.classic import dealing, play, referee, view
from engine.classic.actions import Pass, Play
from engine.classic.bots import normal
from engine.classic.endgame.plays import PASS, Packed, PackedPlay, PlayRules, TooHard, pack, size, tally
from engine.classic.endgame.solver import Endgame, Solver
from engine.classic.planning import fewest_plays
from engine.classic.puzzles.board import Board
from engine.classic.puzzles.grading import key_move, puzzle_at
from engine.classic.puzzles.puzzle import Puzzle
from engine.classic.ranks import ranks_of
from engine.classic.rules import ClassicRules

_DEALS: Final = 40  # in one batch
# By the plays that the player's hand needs: the tables at which it is tried. With more, few positions have one key.
_TRIES: Final = {3: 100, 4: 60, 5: 15}
_STEPS_TO_SIFT: Final = 1200
_MOST_CARDS: Final = {2: 19, 3: 21}  # on the table, by the number of hands
_LARGEST_HAND: Final = 12
_ANSWERS: Final = 0.3  # of the hands that led, the share whose lead the player must answer
_PACK: Final = dealing.tally_for(ClassicRules())


class Kind(NamedTuple):
    hands: int
    is_landlord: bool

    @classmethod
    def of(cls, puzzle: Puzzle) -> "Kind":
        return cls(len(puzzle.position.hands), puzzle.position.landlord == 0)


KINDS: Final = tuple(Kind(hands, is_landlord) for hands in (2, 3) for is_landlord in (True, False))


class _Turn(NamedTuple):
    """A hand that a bot held on its turn."""

    hand: Packed
    is_landlord: bool
    lead: PackedPlay | None  # what it played, if it had the lead


def find_puzzles(seed: str, kinds: Sequence[Kind]) -> Iterator[Puzzle]:
    """One batch, with at most one puzzle for each hand and kind. The same seed and kinds give the same puzzles."""
    random = Random(seed)
    turns = list(dict.fromkeys(turn for deal in range(_DEALS) for turn in _late_turns(f"{seed}:{deal}")))
    by_role = {role: [turn for turn in turns if turn.is_landlord == role] for role in (True, False)}
    sieve = _Sieve()
    for kind in kinds:
        for turn in by_role[kind.is_landlord]:
            for _ in range(_TRIES.get(len(fewest_plays().plan(tally(turn.hand)).plays), 0)):
                endgame = _matched(turn.hand, kind, by_role, random)
                puzzle = puzzle_at(Board.of(endgame, PlayRules())) if endgame and sieve.passes(endgame) else None
                if puzzle and puzzle.key != str(turn.lead):
                    yield puzzle
                    break


class _Sieve:
    """A quick first test of many positions. They share their hands, so one solver saves most of the work."""

    def __init__(self) -> None:
        self._solver = Solver(PlayRules())
        self._obvious: dict[tuple[Packed, PackedPlay, bool], PackedPlay] = {}

    def passes(self, endgame: Endgame) -> bool:
        seen = endgame.hands[0], endgame.to_beat, endgame.landlord in (0, len(endgame.hands) - 1)
        if seen not in self._obvious:
            self._obvious[seen] = Board.of(endgame, PlayRules()).obvious_move()
        self._solver.budget.left = _STEPS_TO_SIFT
        try:
            return key_move(self._solver, endgame, self._obvious[seen]) is not None
        except TooHard:
            return False


def _late_turns(seed: str) -> Iterator[_Turn]:
    rules, random = ClassicRules(), Random(seed)
    state = referee.start(rules, dealing.deal(rules, seed.encode(), 0))
    while state.turn:
        seat = state.turn[0]
        action = normal.choose(view.view(state, seat), random)
        if state.phase == "play" and isinstance(action, Play | Pass) and len(state.hands[seat]) <= _LARGEST_HAND:
            lead = None if play.standing(state.moves) else PlayRules().packed(action)
            yield _Turn(pack(ranks_of(state.hands[seat])), seat == state.landlord, lead)
        state = referee.apply(state, seat, action)


def _matched(hand: Packed, kind: Kind, by_role: dict[bool, list[_Turn]], random: Random) -> Endgame | None:
    """The hand in seat 0, against others drawn at random. None if they cannot all lie on one small table."""
    landlord = 0 if kind.is_landlord else random.randrange(1, kind.hands)
    others = [random.choice(by_role[seat == landlord]) for seat in range(1, kind.hands)]
    hands, to_beat = [hand, *(turn.hand for turn in others)], PASS
    if any(held > most for held, most in zip(tally(sum(hands)), _PACK, strict=True)):
        return None
    if (lead := others[-1].lead) and random.random() < _ANSWERS:
        hands[-1] -= lead.cards
        to_beat = lead
    if 0 in hands or sum(map(size, hands)) > _MOST_CARDS[kind.hands]:
        return None
    return Endgame(tuple(hands), landlord, 0, to_beat)
