"""The exact solver for endgames with open cards (残局). Two farmers play as one side."""

from itertools import count
from typing import Annotated, Final

from msgspec import Meta, Struct

from engine.classic.dealing import tally_for
from engine.classic.endgame.hands import OpenHand, OpenHands, pattern
from engine.classic.endgame.plays import PASS, Budget, Packed, PackedPlay, PlayRules, TooHard, tally, unpack
from engine.classic.endgame.typed import MOST_CARDS, read_piles
from engine.classic.ranks import NAMES
from engine.classic.rules import SEATS, ClassicRules
from engine.classic.shapes import read_ranks
from engine.errors import IllegalAction, Malformed

__all__ = ["MOST_CARDS", "MOST_STEPS", "PASS", "Endgame", "Solver", "TooHard", "WrittenEndgame"]

MOST_STEPS: Final = 2_000_000
_MOST_TURNS: Final = SEATS * SEATS * MOST_CARDS

_Node = tuple[tuple[OpenHand, ...], int, PackedPlay, int]
"""The hands, starting with the seat to move; the landlord's place among them; the play to beat; the passes on it."""
_Key = tuple[bytes, int, int, int, int, int]


class Endgame(Struct, frozen=True):
    """A position with two or three open hands."""

    hands: tuple[Packed, ...]
    landlord: int
    turn: int
    to_beat: PackedPlay = PASS  # `PASS` on the lead
    passes: int = 0  # since `to_beat` was played

    @property
    def is_over(self) -> bool:
        return 0 in self.hands

    def after(self, move: PackedPlay) -> "Endgame":
        """`move` must be one of `Solver.moves`."""
        seats = len(self.hands)
        turn = (self.turn + 1) % seats
        if move.cards:
            hands = tuple(hand - move.cards * (seat == self.turn) for seat, hand in enumerate(self.hands))
            return Endgame(hands, self.landlord, turn, move)
        if self.passes + 2 == seats:
            return Endgame(self.hands, self.landlord, turn)
        return Endgame(self.hands, self.landlord, turn, self.to_beat, self.passes + 1)


class WrittenEndgame(Struct, frozen=True):
    """An endgame as JSON has it, with cards written by rank, such as "33K"."""

    hands: Annotated[tuple[str, ...], Meta(min_length=2, max_length=SEATS)]
    landlord: int
    turn: int
    to_beat: str | None = None
    passes: int = 0
    rocket_kickers: bool = True

    def read(self) -> tuple[Endgame, PlayRules]:
        """Raises `Malformed`."""
        seats = len(self.hands)
        limits = {"landlord": seats, "turn": seats, "passes": seats - 1 if self.to_beat else 1}
        for field, limit in limits.items():
            if getattr(self, field) not in range(limit):
                raise Malformed("bad_endgame", field=field)
        written = {f"hands[{seat}]": hand for seat, hand in enumerate(self.hands)}
        piles = read_piles(written | ({"to_beat": self.to_beat} if self.to_beat else {}))
        hands = tuple(piles[field] for field in written)
        to_beat = self._play(piles["to_beat"]) if self.to_beat else PASS
        held = map(sum, zip(*map(tally, (*hands, to_beat.cards)), strict=True))
        for name, copies, most in zip(NAMES, held, tally_for(ClassicRules()), strict=True):
            if copies > most:
                raise Malformed("too_many_of_a_rank", name=name, count=most)
        return Endgame(hands, self.landlord, self.turn, to_beat, self.passes), PlayRules(None, self.rocket_kickers)

    def solve(self) -> list[str]:
        """Every winning move, as text. Raises `IllegalAction` if the endgame is malformed or too hard."""
        endgame, rules = self.read()
        try:
            return [str(move) for move in Solver(rules).winning_moves(endgame)]
        except TooHard:
            raise IllegalAction("too_hard", count=MOST_STEPS) from None

    def _play(self, cards: Packed) -> PackedPlay:
        combo = read_ranks(unpack(cards)[::-1])
        if combo is None or (combo.has_rocket_kickers and not self.rocket_kickers):
            raise Malformed("bad_endgame", field="to_beat")
        return PackedPlay.of(combo, cards)


class Solver:
    """It remembers what it has solved, so keep one for all the questions about one endgame.

    They share its budget, and any of them raises `TooHard` once that is spent. An endgame must not be over.
    """

    def __init__(self, rules: PlayRules, steps: int = MOST_STEPS) -> None:
        self.budget = Budget(steps)
        self._hands = OpenHands(rules, self.budget)
        self._results: dict[_Key, bool] = {}
        self._duels: dict[tuple[bytes, int, int], bool] = {}
        self._lengths: dict[_Key, tuple[int, int]] = {}

    def moves(self, endgame: Endgame) -> list[PackedPlay]:
        """Every legal move: by shape and then low to high, with `PASS` last."""
        moves = self._hands[endgame.hands[endgame.turn]].moves(endgame.to_beat)
        return sorted(moves, key=lambda move: (move is PASS, move.strength, move.cards))

    def expect(self, cards: Packed) -> None:
        """Saves work, if many of the hands to come are parts of these cards."""
        self._hands.list_plays(cards)

    def wins(self, endgame: Endgame) -> bool:
        """Whether the side to move wins against the best play."""
        return self._landlord_wins(self._node(endgame)) == (endgame.turn == endgame.landlord)

    def winning_move(self, endgame: Endgame) -> PackedPlay | None:
        """Any one. It is less work than finding the best one, or all."""
        likeliest_first = self._hands[endgame.hands[endgame.turn]].moves(endgame.to_beat)
        return next((move for move in likeliest_first if self.wins_with(endgame, move)), None)

    def wins_with(self, endgame: Endgame, move: PackedPlay) -> bool:
        """Whether the move wins for its side against the best play."""
        if move.cards == endgame.hands[endgame.turn]:
            return True
        return self._landlord_wins(self._node(endgame.after(move))) == (endgame.turn == endgame.landlord)

    def winning_moves(self, endgame: Endgame) -> list[PackedPlay]:
        return [move for move in self.moves(endgame) if self.wins_with(endgame, move)]

    def length(self, endgame: Endgame) -> int:
        """The turns left, with passes, if the winners hurry and the losers hold out."""
        node = self._node(endgame)
        winner = self._landlord_wins(node)
        return next(turns for turns in count(1) if self._ends_within(node, winner, turns))

    def best_move(self, endgame: Endgame) -> PackedPlay:
        """The quickest win, or else the defence that resists longest."""
        node, moves = self._node(endgame), self.moves(endgame)
        last = [move for move in moves if move.cards == endgame.hands[endgame.turn]]
        if last or len(moves) == 1:
            return (last or moves)[0]
        winner, turns = self._landlord_wins(node), self.length(endgame)
        if winner == (endgame.turn == endgame.landlord):
            return next(move for move in moves if self._ends_within(self._child(node, move), winner, turns - 1))
        return next(move for move in moves if not self._ends_within(self._child(node, move), winner, turns - 2))

    def _landlord_wins(self, node: _Node) -> bool:
        hands, landlord, to_beat, _ = node
        mover = hands[0]
        result = wanted = landlord == 0
        if len(hands) == 2:
            return self._wins_duel(mover, hands[1], to_beat) == wanted
        moves = mover.moves(to_beat)
        if moves[0].cards == mover.cards:
            return wanted
        if len(moves) == 1:
            return self._landlord_wins(self._child(node, PASS))
        key = _key(node, moves)
        if (known := self._results.get(key)) is not None:
            return known
        if not mover.keeps_the_lead(to_beat, hands[landlord or 1], hands[landlord or -1]):
            self.budget.spend(len(moves))
            for move in moves:
                if self._landlord_wins(self._child(node, move)) == wanted:
                    mover.try_first(move, to_beat)
                    break
            else:
                result = not wanted
        self._results[key] = result
        return result

    def _wins_duel(self, mover: OpenHand, other: OpenHand, to_beat: PackedPlay) -> bool:
        """The same search for two hands, where roles and passes do not matter. Without nodes it is much quicker."""
        moves = mover.moves(to_beat)
        if moves[0].cards == mover.cards:
            return True
        if len(moves) == 1:
            return not self._wins_duel(other, mover, PASS)
        key = pattern(5 * mover.cards + other.cards, mover.links | other.links), to_beat.ceiling, len(moves)
        if (result := self._duels.get(key)) is not None:
            return result
        if not (result := mover.keeps_the_lead(to_beat, other, other)):
            self.budget.spend(len(moves))
            hands, cards = self._hands, mover.cards
            for move in moves:
                if not self._wins_duel(other, hands[cards - move.cards], move):
                    mover.try_first(move, to_beat)
                    result = True
                    break
        self._duels[key] = result
        return result

    def _ends_within(self, node: _Node, winner: bool, turns: int) -> bool:
        """Whether the landlord (if `winner`) or the farmers can force a win in so many turns."""
        hands, landlord, to_beat, _ = node
        moves = hands[0].moves(to_beat)
        key = _key(node, moves)
        too_few, enough = self._lengths.get(key) or (_fewest_turns(node, winner) - 1, _MOST_TURNS)
        if turns <= too_few or self._landlord_wins(node) != winner:
            return False
        if turns >= enough or moves[0].cards == hands[0].cards:
            return True
        self.budget.spend(len(moves))
        results = (self._ends_within(self._child(node, move), winner, turns - 1) for move in moves)
        result = any(results) if winner == (landlord == 0) else all(results)
        self._lengths[key] = (too_few, turns) if result else (turns, enough)
        return result

    def _node(self, endgame: Endgame) -> _Node:
        hands, turn = tuple(self._hands[cards] for cards in endgame.hands), endgame.turn
        return hands[turn:] + hands[:turn], (endgame.landlord - turn) % len(hands), endgame.to_beat, endgame.passes

    def _child(self, node: _Node, move: PackedPlay) -> _Node:
        """`move` must not go out."""
        hands, landlord, to_beat, passes = node
        seats = len(hands)
        hands, landlord = hands[1:] + (self._hands[hands[0].cards - move.cards],), (landlord - 1) % seats  # noqa: RUF005
        if move.cards or passes + 2 == seats:
            return hands, landlord, move, 0
        return hands, landlord, to_beat, passes + 1


def _key(node: _Node, moves: list[PackedPlay]) -> _Key:
    """Positions play alike if they differ only in the gaps between ranks, and the same plays beat `to_beat`."""
    hands, landlord, to_beat, passes = node
    later_answers = len(hands[1].moves(to_beat)) if passes + 2 < len(hands) else 0
    counts = links = 0
    for hand in hands:
        counts = 5 * counts + hand.cards
        links |= hand.links
    return pattern(counts, links), landlord, to_beat.ceiling, len(moves), later_answers, passes


def _fewest_turns(node: _Node, winner: bool) -> int:
    """The turns that the winners would need if they could play at every turn."""
    hands, landlord, _, _ = node
    winners = (seat for seat in range(len(hands)) if (seat == landlord) == winner)
    return min(seat + 1 + len(hands) * (len(hands[seat].plan) - 1) for seat in winners)
