"""Starting a hand and applying actions. An action is first checked against its seat's own view."""

from engine.classic import bidding, dealing, play, raising, swap
from engine.classic.actions import Bid, Call, ClassicAction, Double, Pass, Play, Raise, Rob, Show, Swap
from engine.classic.dealing import ClassicDeal
from engine.classic.ranks import high_to_low
from engine.classic.rules import SEATS, ClassicOptions, ClassicRules, seat_after
from engine.classic.state import State
from engine.classic.view import ClassicView, view
from engine.errors import IllegalAction
from engine.game import Remark
from engine.shuffle import Dice


def opening_first(rules: ClassicRules, options: ClassicOptions, host: int, seed: bytes) -> int:
    return host if options.first_bidder == "winner" else Dice(seed, "first").below(SEATS)


def next_first(options: ClassicOptions, state: State) -> int:
    winner = play.who_went_out(state)
    return winner if options.first_bidder == "winner" and winner is not None else seat_after(state.deal.first)


def start(rules: ClassicRules, deal: ClassicDeal) -> State:
    dealing.check(rules, deal)
    hands = tuple(map(high_to_low, deal.hands))
    state = State(rules=rules, deal=deal, phase="swap", turn=tuple(range(SEATS)), hands=hands)
    return state if rules.mode == "swap" else bidding.begin(state)


def preview(view: ClassicView, action: ClassicAction) -> tuple[Remark, ...]:
    """Raises `IllegalAction`. Nothing in classic needs confirming."""
    if view.phase == "over":
        raise IllegalAction("hand_over")
    if not view.is_my_turn:
        raise IllegalAction("not_your_turn")
    match view.phase, action:
        case "swap", Swap(cards):
            swap.check(view.hand, cards)
        case "bid", Bid() | Call() | Rob() | Pass():
            bidding.check(view.rules, view.hand, view.bid, action, can_pass=view.can_pass)
        case ("double", Double()) | ("raise", Raise()) | ("show", Show()):
            pass
        case "play", Play():
            play.check(view.rules, view.hand, view.combo_to_beat, action, view.wild_rank)
        case "play", Pass():
            play.check_pass(view.to_beat)
        case _:
            raise IllegalAction("wrong_phase")
    return ()


def apply(state: State, seat: int, action: ClassicAction) -> State:
    preview(view(state, seat if seat in range(SEATS) else None), action)
    match action:
        case Play():
            return play.play_cards(state, seat, action)
        case Pass() if state.phase == "play":
            return play.pass_turn(state, seat)
        case Bid() | Call() | Rob() | Pass():
            return bidding.speak(state, seat, action)
        case Double(value) | Raise(value):
            return raising.answer(state, seat, value)
        case Show(value):
            return raising.show(state, value)
        case Swap(cards):
            return swap.choose(state, seat, cards)
