"""What the two other seats may hold and play, as far as one seat can tell.

Seats are counted from the viewer here: 1 plays next, and 2 after it.
"""

from collections.abc import Iterator
from typing import Final

from msgspec import Struct

from engine.classic import wild
from engine.classic.endgame.plays import (
    ONLY_BOMBS_BEAT,
    STEPS_TO_LIST_A_PLAY,
    Budget,
    Packed,
    PackedPlay,
    PlayRules,
    beyond,
    holds,
    pack,
    pack_tally,
    selections,
    size,
    tally,
)
from engine.classic.ranks import ranks_of
from engine.classic.rules import seat_after
from engine.classic.shapes import BOMB, Combo
from engine.classic.view import ClassicView, known_cards

OTHERS: Final = (1, 2)
_MOST_WITH_KICKERS: Final = 12  # among more unseen cards, any body is assumed to find its kickers
_STEPS_TO_FIND_BODIES: Final = 12


class Hidden(Struct, frozen=True):
    """Another seat's `count` cards. They come from those `known`, and from at most `drawn` cards of the pool."""

    count: int
    known: Packed
    drawn: int


class Unseen(Struct, frozen=True, cache_hash=True):
    pool: Packed  # the cards that either seat may hold
    hands: tuple[Hidden, ...]

    @classmethod
    def of(cls, view: ClassicView) -> "Unseen":
        assert view.seat is not None
        seats = [seat_after(view.seat, step) for step in OTHERS]
        known = {seat: pack(ranks_of(known_cards(view, seat))) for seat in seats}
        hands = tuple(Hidden(view.counts[seat], known[seat], view.counts[seat] - size(known[seat])) for seat in seats)
        return cls(pack_tally(view.unseen) - sum(known.values()), hands)

    @property
    def cards(self) -> Packed:
        return self.pool + sum(hand.known for hand in self.hands)

    def count(self, seat: int) -> int:
        return self.hands[seat - 1].count

    def may_play(self, seat: int, play: PackedPlay) -> bool:
        hand = self.hands[seat - 1]
        if play.size > hand.count:
            return False
        drawn = beyond(play.cards, hand.known)
        return size(drawn) <= hand.drawn and holds(self.pool, drawn)

    def after(self, seat: int, play: PackedPlay) -> "Unseen":
        """A play may name only some of its cards. The others are then still feared."""
        hand = self.hands[seat - 1]
        drawn = beyond(play.cards, hand.known)
        left = Hidden(hand.count - play.size, hand.known - (play.cards - drawn), hand.drawn - size(drawn))
        return Unseen(self.pool - drawn, (left, self.hands[1]) if seat == 1 else (self.hands[0], left))

    def possible_hands(self, seat: int) -> Iterator[Packed]:
        hand = self.hands[seat - 1]
        return (hand.known + drawn for drawn in selections(self.pool, hand.drawn))


class Threats:
    """Finds and remembers the plays that the other seats may make, from `unseen` or what is later left of it."""

    def __init__(self, unseen: Unseen, rules: PlayRules, budget: Budget) -> None:
        self._unseen = unseen
        self._cards = unseen.cards
        self._tally = tally(self._cards)
        self._rules = rules
        self._budget = budget
        self._by_kind: dict[int, list[PackedPlay]] = {}
        self._answers: dict[tuple[Unseen, int, int], list[PackedPlay]] = {}

    def may_outbomb(self, seat: int, hand: Packed) -> bool:
        """Whether the seat may hold a bomb that `hand` cannot beat. This is the quick test of ordinary positions."""
        wild_rank = self._rules.wild_rank
        *_, best = ONLY_BOMBS_BEAT, *wild.bodies(tally(hand), ONLY_BOMBS_BEAT, wild_rank)
        bombs = self._rules.completed(self._tally, wild.bodies(self._tally, best, wild_rank))
        return any(self._unseen.may_play(seat, bomb) for bomb in bombs)

    def going_out_on(self, seat: int, play: PackedPlay) -> int:
        """With how many different answers the seat may go out."""
        count = self._unseen.count(seat)
        if count != play.size and count > BOMB.width:
            return 0
        return sum(answer.size == count for answer in self.answers(self._unseen, seat, play))

    def answers(self, unseen: Unseen, seat: int, to_beat: PackedPlay) -> list[PackedPlay]:
        """Strongest first."""
        key = unseen, seat, to_beat.strength
        if (found := self._answers.get(key)) is None:
            plays = self._of_kind(to_beat, only_bombs=to_beat.is_bomb or to_beat.size > unseen.count(seat))
            self._budget.spend(1 + len(plays) // 3)
            found = self._answers[key] = [play for play in plays if play.beats(to_beat) and unseen.may_play(seat, play)]
        return found

    def _of_kind(self, play: PackedPlay, *, only_bombs: bool) -> list[PackedPlay]:
        """The bombs, and all the plays of this shape and length. For `PASS`, all the plays."""
        kind = 0 if only_bombs else play.ceiling
        if kind not in self._by_kind:
            self._budget.spend(_STEPS_TO_FIND_BODIES)
            weakest = ONLY_BOMBS_BEAT if only_bombs else play.combo and Combo(play.combo.shape, -1, play.combo.length)
            bodies = wild.bodies(self._tally, weakest, self._rules.wild_rank)
            plays = []
            for found in self._rules.completed(self._tally, bodies, kickers=size(self._cards) <= _MOST_WITH_KICKERS):
                self._budget.spend(STEPS_TO_LIST_A_PLAY)
                plays.append(found)
            self._by_kind[kind] = sorted(plays, key=lambda found: -found.strength)
        return self._by_kind[kind]
