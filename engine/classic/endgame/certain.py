"""Taking a certain win, and not giving one away. Bots and time-outs use this; hints do not."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property, partial
from itertools import islice
from typing import Final, NamedTuple

from engine.classic import wild
from engine.classic.actions import ClassicAction, Pass, Play
from engine.classic.endgame.own import OwnPlays
from engine.classic.endgame.plays import (
    PASS,
    STEPS_TO_LIST_A_PLAY,
    Budget,
    PackedPlay,
    PlayRules,
    TooHard,
    pack,
    size,
)
from engine.classic.endgame.proof import FEW_UNSEEN, NEARLY_OUT, Prover, Turn
from engine.classic.endgame.solver import MOST_STEPS, Endgame, Solver
from engine.classic.endgame.unseen import OTHERS, Threats, Unseen
from engine.classic.ranks import ranks_of, tally_of
from engine.classic.rules import SEATS
from engine.classic.shapes import Combo
from engine.classic.view import ClassicView, finishing_play


class Effort(NamedTuple):
    steps: int  # for a proof
    layout_steps: int  # for solving every layout
    layouts: int  # the most that are solved
    cards: int  # the most in the three hands, when layouts are solved


QUICK: Final = Effort(steps=2000, layout_steps=2000, layouts=20, cards=18)
THOROUGH: Final = Effort(steps=8000, layout_steps=20_000, layouts=60, cards=24)


class Win(NamedTuple):
    action: Play | Pass
    doublings: int  # of the score, at least, from here on


def choose(view: ClassicView, usual: Callable[[], ClassicAction], effort: Effort = QUICK) -> ClassicAction:
    """A proved win. Otherwise the `usual` move, unless it can lose while another wins in every layout."""
    if not any(wild.bodies(tally_of(view.hand), view.combo_to_beat, view.wild_rank)):
        return Pass()
    seat = Seat(view)
    win = seat.proved_win(effort.steps)
    return win.action if win else seat.checked(usual(), effort)


def keep(view: ClassicView, action: Play) -> ClassicAction:
    """`action`, unless it gives up a certain win. This never looks for a higher score."""
    seat = Seat(view)
    win = seat.proved_win(QUICK.steps, greedy=False, only=action) or seat.proved_win(QUICK.steps, greedy=False)
    return win.action if win else seat.checked(action, QUICK)


class Seat:
    """The view of the seat that is to play, packed for searching. It counts seats from itself."""

    def __init__(self, view: ClassicView) -> None:
        assert view.seat is not None
        assert view.landlord is not None
        self._view = view
        self._rules = PlayRules(view.wild_rank, view.rules.rocket_kickers)
        self._landlord = (view.landlord - view.seat) % SEATS
        self._partner = SEATS - self._landlord if self._landlord else None
        self._opponents = [seat for seat in OTHERS if seat != self._partner]
        to_beat, owner = PASS, 0
        if view.to_beat and (combo := view.combo_to_beat):
            to_beat = PackedPlay.of(combo, pack(ranks_of(view.to_beat.cards)))
            owner = (view.to_beat.seat - view.seat) % SEATS
        self._turn = Turn(pack(ranks_of(view.hand)), Unseen.of(view), 0, to_beat, owner)

    def proved_win(self, steps: int, *, greedy: bool = True, only: Play | Pass | None = None) -> Win | None:
        """The surest win that can be proved in so many steps, and if `greedy` the one of those that scores most."""
        best = None
        with suppress(TooHard):
            for best in self._better_wins(Budget(steps), greedy, self._rules.packed(only) if only else None):  # noqa: B007
                pass
        return best and Win(self._rules.action(self._view.hand, best[0]), best[1])

    def _better_wins(self, budget: Budget, greedy: bool, only: PackedPlay | None) -> Iterator[tuple[PackedPlay, int]]:
        """Winning moves with their doublings, each better than the last."""
        turn, last = self._turn, finishing_play(self._view)
        going_out = [PackedPlay.of(last, turn.hand)] if last else []
        if going_out and (only is None or only.cards == turn.hand):
            yield going_out[0], 0
        threats = Threats(turn.unseen, self._rules, budget)
        if not going_out and self._is_hopeless(threats):
            return
        # Only wild cards and aeroplanes make so many plays that some are left out.
        plays = [*going_out, *islice(self._rules.plays(turn.hand), budget.left // (4 * STEPS_TO_LIST_A_PLAY))]
        budget.spend(STEPS_TO_LIST_A_PLAY * len(plays))
        spring = turn.unseen if self._may_spring() else None
        own = OwnPlays(plays, turn.unseen, self._opponents, threats, budget)
        prover = partial(Prover, own, threats, self._rules, budget, partner=self._partner, spring=spring)

        def first_win(search: Prover, doublings: int = 0) -> PackedPlay | None:
            moves = [only] if only else search.moves(turn)
            return next((move for move in moves if search.wins_with(turn._replace(doublings=doublings), move)), None)

        direct, patient = prover(patient=False, wary=False), prover(patient=True, wary=False)
        if not (going_out or direct.is_promising(turn)):
            return
        if move := first_win(direct):
            yield move, 0
            searches = [direct] if self._partner else [direct, patient]
            # More points must not cost any certainty, so a win that the partner cannot spoil must stay one.
            if self._partner and (move := first_win(wary := prover(patient=False, wary=True))):
                yield move, 0
                searches = [wary, prover(patient=True, wary=True)]
        elif move := first_win(patient):
            yield move, 0
            searches = [patient]
        else:
            return
        doublings, cap = 0, self._view.rules.cap
        for search in searches if greedy else ():
            while not (cap and self._view.bomb_factor << doublings >= cap) and (
                move := first_win(search, doublings + 1)
            ):
                doublings += 1
                yield move, doublings

    def _is_hopeless(self, threats: Threats) -> bool:
        """A bomb that this seat cannot beat would take the lead from it, and its partner is not about to go out."""
        hand, unseen = self._turn.hand, self._turn.unseen
        if size(unseen.cards) <= FEW_UNSEEN or (self._partner and unseen.count(self._partner) <= NEARLY_OUT):
            return False
        return any(threats.may_outbomb(seat, hand) for seat in self._opponents)

    def _may_spring(self) -> bool:
        view = self._view
        by_landlord = [move.seat == view.landlord for move in view.moves if move.cards]
        return by_landlord.count(True) == 1 if self._partner else all(by_landlord)

    def checked(self, action: ClassicAction, effort: Effort) -> ClassicAction:
        """`action`, unless it loses with open cards in some layout, and another move wins in all of them."""
        assert isinstance(action, Play | Pass)
        if sum(self._view.counts) > effort.cards:
            return action
        layouts = list(islice(self.layouts(), effort.layouts + 1))
        if not 0 < len(layouts) <= effort.layouts:
            return action
        solver = Solver(self._rules, effort.layout_steps)

        def always_wins(move: PackedPlay) -> bool:
            lost = next((layout for layout in layouts if not solver.wins_with(layout, move)), None)
            layouts.sort(key=lambda layout: layout is not lost)  # it will probably refute the next move too
            return lost is None

        with suppress(TooHard):
            solver.expect(self._turn.unseen.cards)
            if not always_wins(self._rules.packed(action)):
                better = next(filter(always_wins, solver.moves(layouts[0])), None)
                return self._rules.action(self._view.hand, better) if better else action
        return action

    def layouts(self) -> Iterator[Endgame]:
        """The position with open cards, for each way in which the unseen cards may lie."""
        hand, unseen, _, to_beat, owner, _ = self._turn
        cards = unseen.cards
        if size(cards) == sum(map(unseen.count, OTHERS)):
            for following in unseen.possible_hands(1):
                yield Endgame((hand, following, cards - following), self._landlord, 0, to_beat, int(owner == 1))

    def ways_to_lose(self, combo: Combo) -> int:
        """With how many different answers an opponent may go out on this play."""
        return sum(self._last_plays.going_out_on(seat, PackedPlay.of(combo, 0)) for seat in self._opponents)

    @cached_property
    def _last_plays(self) -> Threats:
        return Threats(self._turn.unseen, self._rules, Budget(MOST_STEPS))
