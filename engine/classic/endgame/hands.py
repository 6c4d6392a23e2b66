"""What the solver works out once for each open hand: its moves, and a plan for playing it."""

from bisect import bisect_left
from typing import Final

from engine.classic.endgame.plays import (
    ONLY_BOMBS_BEAT,
    PASS,
    STEPS_TO_LIST_A_PLAY,
    Budget,
    Packed,
    PackedPlay,
    PlayRules,
    holds,
    lowest_field,
    pack,
    playable,
    size,
)
from engine.classic.ranks import NAMES

_SINGLES: Final = PackedPlay.of(ONLY_BOMBS_BEAT, 0).ceiling
_EVERY_LINK: Final = pack(range(len(NAMES)))  # with wild cards, any gap may be filled


class OpenHand:
    def __init__(self, cards: Packed, plays: list[PackedPlay], plan: tuple[PackedPlay, ...], links: Packed) -> None:
        self.cards = cards
        self.size = size(cards)
        self.plan = plan  # the fewest plays that use all the cards
        self.links = links  # the ranks that a chain or the rocket joins to the next
        self._tops: dict[int, int] = {}  # by ceiling, the greatest strength
        self._has_bomb = False
        for play in plays:
            if play.strength > self._tops.get(play.ceiling, 0):
                self._tops[play.ceiling] = play.strength
                self._has_bomb |= play.is_bomb
        self._bombs = sum(play.is_bomb for play in plan) if self._has_bomb else 0
        self._singles = sorted([play.strength for play in plan if play.size == 1])
        self._top_single = self._tops.get(_SINGLES, 0)
        self._moves = {PASS.strength: plays}

    def moves(self, to_beat: PackedPlay) -> list[PackedPlay]:
        """In the order to try. A play that goes out is first."""
        if (moves := self._moves.get(to_beat.strength)) is None:
            answers = [play for play in self._moves[PASS.strength] if play.beats(to_beat)]
            moves = self._moves[to_beat.strength] = [*answers, PASS]
        return moves

    def try_first(self, move: PackedPlay, to_beat: PackedPlay) -> None:
        """A move that has won once will probably win in similar positions. A search may be reading the old list."""
        moves = self._moves[to_beat.strength]
        if moves[0] is not move:
            self._moves[to_beat.strength] = [move, *(other for other in moves if other is not move)]

    def keeps_the_lead(self, to_beat: PackedPlay, first: "OpenHand", last: "OpenHand") -> bool:
        """Whether the plan plainly wins against these opponents, who may be the same, while a partner only passes.

        Each weak play but the last needs a top play of its shape, or a bomb, to win the lead back.
        """
        weak_singles = bisect_left(self._singles, first._top_single)
        if 2 * weak_singles - len(self._singles) - self._bombs > 1:  # the usual case, found quickly
            return False
        if first._has_bomb or last._has_bomb or to_beat.is_bomb:
            return False
        weak, controls, shed, tops = [], [], 0, first._tops
        for play in self.plan:
            kind = play.ceiling
            top = tops.get(kind, 0) if first is last else max(tops.get(kind, 0), last._tops.get(kind, 0))
            if play.strength < top:
                weak.append(kind)
                shed += play.size
            elif play.strength > top and (kind != to_beat.ceiling or play.strength > to_beat.strength):
                controls.append(kind)
        if len(weak) > len(controls) + self._bombs + 1 or (len(weak) > 1 and shed >= min(first.size, last.size)):
            return False  # too many weak plays, or an opponent might go out on them
        bombs = self._bombs - _unmatched([to_beat.ceiling] if to_beat.size else [], controls)
        return bombs >= 0 and _unmatched(weak, controls) <= bombs + 1


def _unmatched(kinds: list[int], controls: list[int]) -> int:
    """How many of `kinds` find no control of their own kind. Those that find one use it up."""
    unmatched = 0
    for kind in kinds:
        if kind in controls:
            controls.remove(kind)
        else:
            unmatched += 1
    return unmatched


def pattern(counts: int, links: Packed) -> bytes:
    """A byte for each rank that anybody holds: each hand's count in base 5, and whether it joins the next."""
    return (counts | links << 7).to_bytes(len(NAMES), "little").replace(b"\0", b"")


class OpenHands(dict[Packed, OpenHand]):
    """Each hand is worked out when it is first asked for."""

    def __init__(self, rules: PlayRules, budget: Budget) -> None:
        self._rules, self._budget = rules, budget
        self._listed: dict[Packed, list[PackedPlay]] = {}

    def __missing__(self, cards: Packed) -> OpenHand:
        listed = self.list_plays(cards)
        self._budget.spend(4 + len(listed) // 4)
        plays, first_rank = playable(listed, cards), lowest_field(cards)
        plans = [
            (play, *self[cards - play.cards].plan) if play.cards != cards else (play,)
            for play in plays
            if play.cards & first_rank
        ]
        links = 0 if self._rules.wild_rank is None else _EVERY_LINK
        for play in plays:
            links |= play.links
        hand = self[cards] = OpenHand(cards, plays, min(plans, key=len), links)
        return hand

    def list_plays(self, cards: Packed) -> list[PackedPlay]:
        """The plays of these cards, or of some that include them. Sifting those is quicker than listing again."""
        plays = next((plays for listed, plays in self._listed.items() if holds(listed, cards)), None)
        if plays is None:
            distinct: dict[tuple[Packed, int], PackedPlay] = {}
            for play in self._rules.plays(cards):
                self._budget.spend(STEPS_TO_LIST_A_PLAY)
                distinct.setdefault((play.cards, play.strength), play)
            plays = self._listed[cards] = list(distinct.values())
        return plays
