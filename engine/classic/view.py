"""What one seat, or a spectator, may know."""

from msgspec import Struct

from engine.cards import Cards
from engine.classic import bidding, play, scoring, swap
from engine.classic.dealing import pack_for
from engine.classic.ranks import Tally, high_to_low, less, ranks_of, tally_of
from engine.classic.rules import SEATS, ClassicRules
from engine.classic.shapes import Combo
from engine.classic.state import Move, State
from engine.game import View


class SwapView(Struct, frozen=True, kw_only=True):
    size: int  # how many cards each seat gives
    chosen: tuple[bool, ...]  # by seat
    given: Cards  # this seat's own choice
    direction: int | None  # cards go to seat + direction; None until all have chosen
    received: Cards


class ClassicView(View, frozen=True, kw_only=True):
    rules: ClassicRules
    swap: SwapView | None  # None unless the mode is swap

    first: int
    bids: tuple[int | None, ...]  # by seat: None before its turn, 0 for a pass
    bid: int  # the highest so far; 0 before there is one
    open_bids: tuple[int, ...]  # what this seat may bid now
    can_pass: bool  # whether this seat may pass now, in the bidding or the play

    doubles: tuple[bool | None, ...]  # by seat: None unless it has answered
    factors: tuple[int, ...]  # by seat: 2 or 4 for a farmer who doubled, else 1
    multiplier: int  # from bombs and a spring, within the cap

    kitty: Cards | None  # None until it is shown
    moves: tuple[Move, ...]  # every play and pass; `for_screen` empties it
    to_beat: Move | None

    # Only `for_screen` fills in the rest.
    last_moves: tuple[Move | None, ...] = ()  # by seat: its latest move in this round
    playable: Cards = ()  # the cards that are part of some legal play
    groups: tuple[Cards, ...] = ()  # the bodies of the legal plays, without kickers or singles
    counter: dict[str, int] | None = None  # high to low

    @property
    def is_my_turn(self) -> bool:
        return self.seat in self.turn

    @property
    def combo_to_beat(self) -> Combo | None:
        return play.combo_of(self.to_beat.cards) if self.to_beat else None

    @property
    def unseen(self) -> Tally:
        """The cards that are neither played nor in this hand. It needs the whole history."""
        played = (card for move in self.moves for card in move.cards)
        return less(tally_of(pack_for(self.rules)), ranks_of((*self.hand, *played)))


def view(state: State, seat: int | None) -> ClassicView:
    hand = () if seat is None else state.hands[seat]
    to_beat = play.standing(state.moves) if state.phase == "play" else None
    to_bid = seat in state.turn and state.phase == "bid"
    to_follow = seat in state.turn and to_beat is not None
    return ClassicView(
        phase=state.phase,
        turn=state.turn,
        seat=seat,
        hand=hand,
        counts=tuple(map(len, state.hands)),
        landlord=state.landlord,
        rules=state.rules,
        swap=_swap_view(state, seat) if state.rules.mode == "swap" else None,
        first=state.deal.first,
        bids=state.bids,
        bid=state.bid,
        open_bids=bidding.open_bids(state.rules, hand, state.bid) if to_bid else (),
        can_pass=to_follow or (to_bid and not bidding.is_forced(state.rules, hand)),
        doubles=state.doubles,
        factors=bidding.doubling_factors(state),
        multiplier=scoring.multiplier(state),
        kitty=high_to_low(state.deal.kitty) if state.phase == "play" or state.moves else None,
        moves=state.moves,
        to_beat=to_beat,
    )


def _swap_view(state: State, seat: int | None) -> SwapView:
    done = state.phase != "swap"
    return SwapView(
        size=swap.SIZE,
        chosen=tuple(bool(state.swaps[other]) for other in range(SEATS)),
        given=() if seat is None else state.swaps[seat],
        direction=state.deal.swap_direction if done else None,
        received=swap.received(state, seat) if done and seat is not None else (),
    )
