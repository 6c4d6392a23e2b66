"""Hints (提示), best first, and the move made for a seat whose time is up."""

from typing import Final

from engine.classic import swap
from engine.classic.actions import Bid, ClassicAction, Double, Pass, Play, Swap
from engine.classic.planning import Planner, fewest_plays
from engine.classic.ranks import ACE, BIG, SMALL, TWO, Tally, pick, tally_of
from engine.classic.shapes import Combo, bodies, legal_plays, read
from engine.classic.view import ClassicView

# Fitted to games between bots: as landlord, a hand of strength 0 wins about half of them, and one of 3 about 70%.
_CONTROL: Final = {BIG: 3.5, SMALL: 2.5, TWO: 1.5, ACE: 0.75}
_PAR: Final = {"full": 0, "speed": 1, "swap": 1}  # a short pack or a swap makes every hand look better
_TO_BID: Final = (0, 1.5, 3)
_TO_DOUBLE: Final = 4
_TO_REDOUBLE: Final = 6

MOST_LEADS: Final = 20
_MOST_SWAPS: Final = 3


def hints(view: ClassicView) -> list[ClassicAction]:
    if not view.is_my_turn:
        return []
    match view.phase:
        case "swap":
            return [*_swaps(view)]
        case "bid":
            return _bids(view)
        case "double":
            return [Double(advised := worth_doubling(view)), Double(not advised)]
        case _:
            combos = _plays(view)
            actions: list[ClassicAction] = [Play(pick(view.hand, combo.ranks)) for combo in combos]
            if view.can_pass:
                actions.insert(_better_than_passing(view, combos), Pass())
            return actions


def default_action(view: ClassicView) -> ClassicAction:
    """It takes no risk: it never bids or doubles by choice, and bombs only to go out or if it has no other lead."""
    match view.phase:
        case "swap":
            return _swaps(view)[0]
        case "bid":
            return Pass() if view.can_pass else Bid(view.open_bids[0])
        case "double":
            return Double(False)
        case _:
            combo = finishing_play(view) if view.can_pass else _plays(view)[0]
            return Pass() if combo is None or _bombs_partner(view, combo) else Play(pick(view.hand, combo.ranks))


def is_forced(view: ClassicView, action: ClassicAction) -> bool:
    """A bid with both jokers, a pass with nothing that beats the play, or the lead of a last card."""
    match view.phase, action:
        case "bid", _:
            return not view.can_pass
        case "play", Pass():
            answers = legal_plays(tally_of(view.hand), view.combo_to_beat, rocket_kickers=view.rules.rocket_kickers)
            return next(answers, None) is None
        case "play", _:
            return len(view.hand) == 1 and not view.can_pass
        case _:
            return False


def finishing_play(view: ClassicView) -> Combo | None:
    """The whole hand as one play, if that is legal now."""
    combo, to_beat = read(view.hand), view.combo_to_beat
    if combo is None or (combo.has_rocket_kickers and not view.rules.rocket_kickers):
        return None
    return combo if to_beat is None or combo.beats(to_beat) else None


def worth_bidding(view: ClassicView) -> int:
    """The highest bid that the hand justifies; 0 for none."""
    held = _strength(view)
    return sum(held >= needed for needed in _TO_BID)


def worth_doubling(view: ClassicView) -> bool:
    return _strength(view) >= (_TO_REDOUBLE if view.seat == view.landlord else _TO_DOUBLE)


def _strength(view: ClassicView) -> float:
    """A hand's strength before the play: high cards and bombs win the lead, and each low play uses one up."""
    hand = tally_of(view.hand)
    plays = fewest_plays().plan(hand).plays
    control = sum(points * hand[rank] for rank, points in _CONTROL.items())
    bombs = sum(play.is_bomb for play in plays)
    burdens = sum(play.low < ACE and not play.is_bomb for play in plays)
    return control + bombs - burdens - _PAR[view.rules.mode]


def _swaps(view: ClassicView) -> list[Swap]:
    """Give away low singles first. Give part of a chain, a 2, a joker or a bomb only if nothing else is left."""
    parts = sorted(
        fewest_plays().plan(tally_of(view.hand)).parts,
        key=lambda part: (part.is_bomb, part.low >= TWO, part.length > 1, part.low + 4 * part.shape.width),
    )
    spare = [rank for part in parts for rank in reversed(part.body)]
    *surest, _ = spare[: swap.SIZE]
    thirds = dict.fromkeys(spare[swap.SIZE - 1 : swap.SIZE - 1 + _MOST_SWAPS])
    return [Swap(pick(view.hand, (*surest, third))) for third in thirds]


def _bids(view: ClassicView) -> list[ClassicAction]:
    """The bids that the hand is worth, highest first, then the pass, then the bolder bids."""
    worth = worth_bidding(view)
    sound = [Bid(value) for value in reversed(view.open_bids) if value <= worth]
    bold = [Bid(value) for value in view.open_bids if value > worth]
    return [*sound, Pass(), *bold] if view.can_pass else [*sound, *bold]


def _plays(view: ClassicView) -> list[Combo]:
    hand, to_beat, planner = tally_of(view.hand), view.combo_to_beat, fewest_plays()
    if to_beat is None:
        combos = _leads(hand, planner)
    else:
        combos = sorted(
            planner.answers(hand, to_beat, view.rules),
            key=lambda combo: (_breaks_bomb(hand, combo), combo.is_bomb, len(planner.after(hand, combo).parts)),
        )
    last = finishing_play(view)
    return list(dict.fromkeys([last, *combos])) if last else combos


def _better_than_passing(view: ClassicView, answers: list[Combo]) -> int:
    """How many of `answers` come before the first that breaks a bomb or a chain, or bombs the partner."""
    hand, planner = tally_of(view.hand), fewest_plays()
    parts = len(planner.plan(hand).parts)

    def is_wasteful(combo: Combo) -> bool:
        left = planner.after(hand, combo).parts
        return bool(left) and (_breaks_bomb(hand, combo) or len(left) > parts or _bombs_partner(view, combo))

    return next((index for index, combo in enumerate(answers) if is_wasteful(combo)), len(answers))


def _bombs_partner(view: ClassicView, combo: Combo) -> bool:
    return combo.is_bomb and view.to_beat is not None and view.landlord not in (view.seat, view.to_beat.seat)


def _leads(hand: Tally, planner: Planner) -> list[Combo]:
    """The plays of the best plan, long and low first, then some others without kickers, then bombs."""
    planned = sorted(planner.plan(hand).plays, key=lambda combo: (combo.low - len(combo.ranks) / 2, combo.low))
    others = [body for body in bodies(hand, None) if not body.shape.kickers and body not in planned]
    others.sort(key=lambda body: (_breaks_bomb(hand, body), hand[body.low] != body.shape.width, body.low))
    bombs = [combo for combo in (*planned, *others) if combo.is_bomb]
    plain = [combo for combo in (*planned, *others) if not combo.is_bomb][: MOST_LEADS - len(bombs)]
    return sorted([*plain, *bombs], key=lambda combo: (_breaks_bomb(hand, combo), combo.is_bomb))


def _breaks_bomb(hand: Tally, combo: Combo) -> bool:
    has_rocket = hand[SMALL] and hand[BIG]
    return not combo.is_bomb and any(hand[rank] == 4 or (rank >= SMALL and has_rocket) for rank in combo.ranks)
