"""Proves from one seat's view that a move wins, however the unseen cards lie.

An opponent may make any play that the unseen cards allow, so one line of the search covers every deal that fits it.
The partner is asked only to pass, and to go out when its last one or two cards surely can.
Seats are counted from the viewer, which is 0.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import Final, NamedTuple

from msgspec.structs import replace

from engine.classic import wild
from engine.classic.endgame.own import OwnPlays
from engine.classic.endgame.plays import (
    PASS,
    Budget,
    Packed,
    PackedPlay,
    PlayRules,
    holds,
    playable,
    size,
)
from engine.classic.endgame.unseen import OTHERS, Threats, Unseen
from engine.classic.rules import SEATS

NEARLY_OUT: Final = 2
FEW_UNSEEN: Final = 9  # with more unseen cards than this, a proof never lets an opponent lead


class Turn(NamedTuple):
    hand: Packed  # the viewer's
    unseen: Unseen
    seat: int  # to move
    to_beat: PackedPlay
    owner: int  # of `to_beat`
    doublings: int = 0  # of the score, which the viewer's bombs or a spring must still bring


class Prover:
    """One search. A `patient` one lets other seats beat the viewer's plays. A `wary` one lets the partner do so too."""

    def __init__(
        self,
        own: OwnPlays,
        threats: Threats,
        rules: PlayRules,
        budget: Budget,
        *,
        partner: int | None,
        spring: Unseen | None,
        patient: bool,
        wary: bool,
    ) -> None:
        """`spring` is the unseen cards now, if a spring is still possible."""
        self._plays, self._threats, self._rules, self._budget = own.plays, threats, rules, budget
        self._partner, self._spring, self._patient, self._wary = partner, spring, patient, wary
        self._opponents = [seat for seat in OTHERS if seat != partner]
        self._rivals = OTHERS if wary else self._opponents
        self._own = own
        self._bombs = [play for play in own.plays if play.is_bomb]
        self._results: dict[tuple[object, ...], bool] = {}

    def moves(self, turn: Turn) -> list[PackedPlay]:
        """The viewer's moves, in the order to try."""
        self._budget.spend(1 + len(self._plays) // 6)
        plays = playable([play for play in self._plays if play.beats(turn.to_beat)], turn.hand)
        if not turn.to_beat.size:
            return plays
        goes_out = plays and plays[0].cards == turn.hand
        return [PASS, *plays] if turn.owner == self._partner and not goes_out else [*plays, PASS]

    def wins_with(self, turn: Turn, move: PackedPlay) -> bool:
        hand, unseen, _, to_beat, owner, doublings = turn
        if not move.cards:
            return self._wins(Turn(hand, unseen, 1, to_beat, owner, doublings))
        doublings = max(0, doublings - self._doublings(move))
        if move.cards == hand:
            return doublings <= self._is_spring(unseen)
        return self._wins(Turn(hand - move.cards, unseen, 1, move, 0, doublings))

    def _wins(self, turn: Turn) -> bool:
        self._budget.spend(2)
        hand, unseen, seat, to_beat, owner, doublings = turn
        if seat == owner:
            to_beat = PASS
            turn = Turn(hand, unseen, seat, PASS, owner, doublings)
        key = hand, unseen, seat, to_beat.strength, not to_beat.cards, owner, doublings
        if (result := self._results.get(key)) is None:
            result = self._results[key] = self._wins_whatever_is_played(turn) if seat else self._has_winning_move(turn)
        return result

    def _has_winning_move(self, turn: Turn) -> bool:
        hand, unseen = turn.hand, turn.unseen
        needed = turn.doublings - self._is_spring(unseen)
        if needed > 0 and needed > sum(self._doublings(bomb) for bomb in self._bombs if holds(hand, bomb.cards)):
            return False
        if not self.is_promising(turn):
            return False
        if not turn.to_beat.size and self._runs_out(hand, unseen, max(needed, 0), spare=True):
            return True
        if turn.to_beat.size or self._patient:
            return any(self.wins_with(turn, move) for move in self.moves(turn))
        feeds = self._feeds(turn)
        bombs = playable(self._bombs, hand) if feeds and needed > 0 else []
        return any(self.wins_with(turn, move) for move in (*feeds, *bombs))

    def is_promising(self, turn: Turn) -> bool:
        """Whether the viewer's turn is worth searching."""
        if _are_few(turn.unseen) or self._own.may_keep_the_lead(turn.hand):
            return True
        return bool(self._feeds(turn)) or (turn.owner == self._partner and self._partner_goes_out(turn.unseen, PASS))

    def _runs_out(self, hand: Packed, unseen: Unseen, doublings: int, *, spare: bool) -> bool:
        """Whether the hand splits into plays that stand, and, if there is a `spare`, any one play to go out with."""
        if not hand:
            return doublings <= 0
        key = hand, unseen, doublings, spare
        if (result := self._results.get(key)) is not None:
            return result
        result = False
        for play in self._own.with_lowest_card(hand):
            stands = not any(self._answers(unseen, seat, play) for seat in self._rivals)
            left, needed = hand - play.cards, max(0, doublings - self._doublings(play))
            if (stands or spare) and self._runs_out(left, unseen, needed, spare=spare and stands):
                result = True
                break
        self._results[key] = result
        return result

    def _feeds(self, turn: Turn) -> list[PackedPlay]:
        """The leads on which the partner surely goes out, if they reach it."""
        if self._partner is None or turn.unseen.count(self._partner) > NEARLY_OUT:
            return []
        small = (play for play in self._plays if play.size <= NEARLY_OUT and holds(turn.hand, play.cards))
        return [play for play in small if self._partner_goes_out(turn.unseen, play)]

    def _partner_goes_out(self, unseen: Unseen, to_beat: PackedPlay) -> bool:
        assert self._partner is not None
        count = unseen.count(self._partner)
        if count > NEARLY_OUT or (to_beat.size and not to_beat.cards):
            return False
        self._budget.spend(2)
        last_plays = (_as_one_play(hand, self._rules) for hand in unseen.possible_hands(self._partner))
        return all(play.size == count and play.beats(to_beat) for play in last_plays)

    def _wins_whatever_is_played(self, turn: Turn) -> bool:
        hand, unseen, seat, to_beat, owner, doublings = turn
        if seat == self._partner and self._partner_goes_out(unseen, to_beat):
            return doublings <= self._is_spring(unseen)
        if not to_beat.size and (seat == self._partner or not _are_few(unseen)):
            return False
        following = (seat + 1) % SEATS
        if seat in self._rivals and (plays := self._answers(unseen, seat, to_beat)):
            if not self._patient or any(play.size == unseen.count(seat) for play in plays):
                return False
            for play in plays if _are_few(unseen) else self._merged(plays, hand):
                if not self._wins(Turn(hand, unseen.after(seat, play), following, play, seat, doublings)):
                    return False
        return not to_beat.size or self._wins(Turn(hand, unseen, following, to_beat, owner, doublings))

    def _answers(self, unseen: Unseen, seat: int, to_beat: PackedPlay) -> list[PackedPlay]:
        """A partner does not bomb, and does no harm by going out."""
        plays = self._threats.answers(unseen, seat, to_beat)
        if seat == self._partner:
            return [play for play in plays if not play.is_bomb and play.size < unseen.count(seat)]
        return plays

    def _merged(self, answers: list[PackedPlay], hand: Packed) -> Iterator[PackedPlay]:
        """Answers that leave the viewer the same replies count as one: the weakest, with its cards not named."""
        self._budget.spend(len(answers) + len(self._plays) // 6)
        replies = [play for play in self._plays if play.beats(answers[-1]) and holds(hand, play.cards)]
        for _, alike in groupby(answers, lambda answer: (answer.ceiling, sum(play.beats(answer) for play in replies))):
            *stronger, weakest = alike
            yield replace(weakest, cards=0) if stronger else weakest

    def _doublings(self, play: PackedPlay) -> int:
        return wild.bomb_factor(play.combo.shape, self._rules.wild_rank).bit_length() - 1 if play.combo else 0

    def _is_spring(self, unseen: Unseen) -> bool:
        spring = self._spring
        return spring is not None and all(unseen.count(seat) == spring.count(seat) for seat in self._opponents)


def _are_few(unseen: Unseen) -> bool:
    return size(unseen.cards) <= FEW_UNSEEN


@lru_cache(maxsize=1024)
def _as_one_play(hand: Packed, rules: PlayRules) -> PackedPlay:
    """`PASS` if the cards are not one play."""
    return next((play for play in rules.plays(hand) if play.cards == hand), PASS)
