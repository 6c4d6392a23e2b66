"""What one seat, or a spectator, may know."""

from functools import cache
from typing import Annotated

from msgspec import Meta, Struct

from engine.cards import Cards
from engine.classic import bidding, play, raising, scoring, swap, wild
from engine.classic.actions import ClassicAction, Double, Raise, Show
from engine.classic.dealing import tally_for
from engine.classic.ranks import NAMES, Rank, Tally, high_to_low, less, ranks_of
from engine.classic.rules import SEATS, ClassicRules, seat_after
from engine.classic.shapes import Combo
from engine.classic.state import Move, Phase, State, Word, with_seat
from engine.game import View


class SwapView(Struct, frozen=True, kw_only=True):
    size: Annotated[int, Meta(description="How many cards each seat gives.")]
    chosen: Annotated[tuple[bool, ...], Meta(description="By seat, whether it has chosen.")]
    given: Annotated[Cards, Meta(description="This seat's own choice.")]
    direction: Annotated[int | None, Meta(description="Cards go to seat + direction. Null until all have chosen.")]
    received: Annotated[Cards, Meta(description="What this seat got.")]


class ClassicView(View, frozen=True, kw_only=True, tag="classic"):
    phase: Annotated[Phase, Meta(description="What the seats in `turn` are asked for.")]
    rules: Annotated[ClassicRules, Meta(description="The hand's rules.")]
    swap: Annotated[SwapView | None, Meta(description="Null unless the mode is `swap`.")]

    first: Annotated[int, Meta(description="The seat that bids first.")]
    bids: Annotated[tuple[int | None, ...], Meta(description="By seat: null before its turn, 0 for a pass.")]
    calls: Annotated[tuple[Word | None, ...], Meta(description="By seat, its latest word, with robbing.")]
    bid: Annotated[int, Meta(description="The highest so far; 0 before there is one.")]
    open_bids: Annotated[tuple[int, ...], Meta(description="What this seat may bid now.")]
    can_pass: Annotated[bool, Meta(description="Whether this seat may pass now, in the bidding or the play.")]

    wild: Annotated[str | None, Meta(description="The wild rank; null until there is a landlord.")]

    answered: Annotated[tuple[bool, ...], Meta(description="By seat, whether it has given a still secret answer.")]
    doubles: Annotated[tuple[bool | None, ...], Meta(description="By seat: null unless shown, or this seat's own.")]
    raises: Annotated[tuple[int | None, ...], Meta(description="By seat: null unless shown, or this seat's own.")]
    shows: Annotated[bool | None, Meta(description="Whether the landlord chose an open hand, once asked.")]
    open_hand: Annotated[Cards | None, Meta(description="The landlord's cards, if it shows them.")]
    factors: Annotated[tuple[int, ...], Meta(description="By seat: a farmer's, from the answers shown; else 1.")]
    bomb_factor: Annotated[int, Meta(description="From bombs and the rocket, before the cap.")]
    spring: Annotated[bool, Meta(description="Whether the hand ended in a spring (春天).")]
    multiplier: Annotated[int, Meta(description="From bombs and a spring, within the cap.")]

    kitty: Annotated[Cards | None, Meta(description="Null until it is shown.")]
    moves: Annotated[
        tuple[Move, ...], Meta(description="Every play and pass. Empty in a replay and for the site's own pages.")
    ]
    to_beat: Annotated[Move | None, Meta(description="The play that stands; null on a lead.")]

    # Only `for_screen` fills in the rest.
    choices: Annotated[
        tuple[ClassicAction, ...], Meta(description="The legal actions that need no cards, before the play.")
    ] = ()
    wild_cards: Annotated[Cards, Meta(description="Those in `hand`.")] = ()
    last_moves: Annotated[tuple[Move | None, ...], Meta(description="By seat, its latest move in this round.")] = ()
    playable: Annotated[Cards, Meta(description="The cards that are part of some legal play.")] = ()
    groups: Annotated[
        tuple[Cards, ...], Meta(description="The bodies of the legal plays, without kickers, singles or wild cards.")
    ] = ()
    counter: Annotated[
        dict[str, int] | None, Meta(description="The unseen cards by rank, high to low, if the table has a counter.")
    ] = None

    @property
    def is_my_turn(self) -> bool:
        return self.seat in self.turn

    @property
    def combo_to_beat(self) -> Combo | None:
        return play.combo_of(self.to_beat) if self.to_beat else None

    @property
    def wild_rank(self) -> Rank | None:
        return None if self.wild is None else NAMES.index(self.wild)

    @property
    def unseen(self) -> Tally:
        """The cards that are neither played nor in this hand. It needs the whole history."""
        played = [card for move in self.moves for card in move.cards]
        return less(tally_for(self.rules), ranks_of((*self.hand, *played)))


def view(state: State, seat: int | None) -> ClassicView:
    hand = () if seat is None else state.hands[seat]
    to_beat = play.standing(state.moves) if state.phase == "play" else None
    to_bid = seat in state.turn and state.phase == "bid"
    to_follow = seat in state.turn and to_beat is not None
    secret = None if seat is None else state.secrets[seat]
    doubles, raises, bid = state.doubles, state.raises, state.bid
    if seat is not None and secret is not None:
        if state.phase == "raise":
            raises = with_seat(raises, seat, secret)
        else:
            doubles = with_seat(doubles, seat, bool(secret))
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
        calls=state.calls,
        bid=bid,
        open_bids=bidding.open_bids(state.rules, hand, bid) if to_bid else (),
        can_pass=to_follow or (to_bid and _may_pass_in_auction(state, hand)),
        wild=None if state.wild is None else NAMES[state.wild],
        answered=_answered(state.secrets),
        doubles=doubles,
        raises=raises,
        shows=state.shows,
        open_hand=state.hands[state.landlord] if state.shows and state.landlord is not None else None,
        factors=raising.factors(state),
        bomb_factor=state.bomb_factor,
        spring=scoring.is_spring(state),
        multiplier=scoring.multiplier(state),
        kitty=high_to_low(state.deal.kitty) if state.is_kitty_shown else None,
        moves=state.moves,
        to_beat=to_beat,
    )


def choices(view: ClassicView) -> tuple[ClassicAction, ...]:
    """The seat's legal actions in a phase that asks for no cards, the most cautious first."""
    match view.phase if view.is_my_turn else None:
        case "bid":
            return bidding.choices(view.rules, view.hand, view.bid, can_pass=view.can_pass)
        case "double":
            return Double(False), Double(True)
        case "raise":
            return Raise(1), Raise(2), Raise(4)
        case "show":
            return Show(False), Show(True)
        case _:
            return ()


def finishing_play(view: ClassicView) -> Combo | None:
    """The whole hand as one play, if that is legal now."""
    found = wild.readings(view.hand, view.combo_to_beat, view.wild_rank, rocket_kickers=view.rules.rocket_kickers)
    return found[0] if found else None


def known_cards(view: ClassicView, seat: int) -> Cards:
    """An open hand, or what `seat` still holds of the kitty and of the cards that this view's seat swapped to it."""
    if view.open_hand is not None and seat == view.landlord:
        return view.open_hand
    cards = view.kitty if view.kitty and seat == view.landlord else ()
    if view.swap and view.swap.direction and seat_after(seat, -view.swap.direction) == view.seat:
        cards += view.swap.given
    played = {card for move in view.moves for card in move.cards}
    return tuple(card for card in cards if card not in played)


def _may_pass_in_auction(state: State, hand: Cards) -> bool:
    is_last_word = None not in state.bids
    return is_last_word or not bidding.is_forced(state.rules, hand)


@cache
def _answered(secrets: tuple[int | None, ...]) -> tuple[bool, ...]:
    return tuple(secret is not None for secret in secrets)


def _swap_view(state: State, seat: int | None) -> SwapView:
    done = state.phase != "swap"
    return SwapView(
        size=swap.SIZE,
        chosen=tuple(bool(state.swaps[other]) for other in range(SEATS)),
        given=() if seat is None else state.swaps[seat],
        direction=state.deal.swap_direction if done else None,
        received=swap.received(state, seat) if done and seat is not None else (),
    )
