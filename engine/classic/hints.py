"""Hints (提示), best first, and the move made for a seat whose time is up."""

from typing import Final

from engine.classic import strength, swap, wild
from engine.classic.actions import ClassicAction, Pass, Play, Swap
from engine.classic.endgame import certain
from engine.classic.planning import Planner, fewest_plays
from engine.classic.ranks import BIG, SMALL, TWO, Rank, Tally, pick, tally_of
from engine.classic.shapes import BOMB, SOFT_BOMB, Combo, bodies
from engine.classic.view import ClassicView, choices, finishing_play

MOST_LEADS: Final = 20
_MOST_SWAPS: Final = 3


def hints(view: ClassicView) -> list[ClassicAction]:
    if not view.is_my_turn:
        return []
    if view.phase == "swap":
        return [*_swaps(view)]
    if view.phase != "play":
        return strength.best_first(view)
    planner = fewest_plays(view.wild_rank)
    combos = _plays(view, planner)
    actions: list[ClassicAction] = [wild.play_of(view.hand, combo, view.wild_rank) for combo in combos]
    if view.can_pass:
        actions.insert(_better_than_passing(view, combos, planner), Pass())
    return actions


def default_action(view: ClassicView) -> ClassicAction:
    """It takes no risk: it never bids or raises by choice, and bombs only for a certain win or with no other lead."""
    if view.phase == "swap":
        return _swaps(view)[0]
    if view.phase != "play":
        return choices(view)[0]
    if not view.can_pass:
        return certain.keep(view, _safest_lead(view))
    combo = finishing_play(view)
    return Pass() if combo is None or _bombs_partner(view, combo) else wild.play_of(view.hand, combo, view.wild_rank)


def _safest_lead(view: ClassicView) -> Play:
    """The first hint on which no opponent can go out, or else the lead that gives them the fewest ways to."""
    hand, ways_to_lose = tally_of(view.hand), certain.Seat(view).ways_to_lose
    leads = _plays(view, fewest_plays(view.wild_rank))
    if len(leads[0].ranks) < len(view.hand) and ways_to_lose(leads[0]):
        leads += [body for body in wild.bodies(hand, None, view.wild_rank) if not body.shape.kickers]
        leads.sort(key=lambda lead: (lead.is_bomb, ways_to_lose(lead)))
    return wild.play_of(view.hand, leads[0], view.wild_rank)


def is_forced(view: ClassicView, action: ClassicAction) -> bool:
    """A bid with both jokers, a pass with nothing that beats the play, or the lead of a last card."""
    match view.phase, action:
        case "bid", _:
            return not view.can_pass
        case "play", Pass():
            hand, rocket_kickers = tally_of(view.hand), view.rules.rocket_kickers
            return not any(wild.legal_plays(hand, view.combo_to_beat, view.wild_rank, rocket_kickers=rocket_kickers))
        case "play", Play():
            return len(view.hand) == 1 and not view.can_pass
        case _:
            return False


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


def _plays(view: ClassicView, planner: Planner) -> list[Combo]:
    hand, to_beat = tally_of(view.hand), view.combo_to_beat
    combos = _leads(hand, planner, view.wild_rank) if to_beat is None else _answers(view, to_beat, planner)
    last = finishing_play(view)
    if last is None:
        return combos
    return [last, *(combo for combo in combos if len(combo.ranks) < len(view.hand))]


def _answers(view: ClassicView, to_beat: Combo, planner: Planner) -> list[Combo]:
    """Those that break no bomb first, then those with the fewest wild cards, then those that leave the fewest plays."""
    hand, wild_rank = tally_of(view.hand), view.wild_rank
    wilds = {combo: wild.wilds_spent(hand, combo, wild_rank) for combo in planner.answers(hand, to_beat, view.rules)}
    left = {combo: len(planner.after(hand, combo).parts) for combo in wilds}

    def is_for_nothing(combo: Combo) -> bool:
        """Whether fewer wild cards make an answer that is at least as high and leaves no more plays."""
        cheaper = (other for other in wilds if wilds[other] < wilds[combo] and other.matches(combo))
        return any(other.low >= combo.low and left[other] <= left[combo] for other in cheaper)

    return sorted(
        (combo for combo in wilds if not (wilds[combo] and is_for_nothing(combo))),
        key=lambda combo: (_breaks_bomb(hand, combo, wild_rank), combo.is_bomb, wilds[combo], left[combo]),
    )


def _better_than_passing(view: ClassicView, answers: list[Combo], planner: Planner) -> int:
    """How many of `answers` come before the first that breaks a bomb or a chain, or wastes a bomb or a wild card."""
    hand, wild_rank = tally_of(view.hand), view.wild_rank
    plan = planner.plan(hand)

    def is_wasteful(combo: Combo) -> bool:
        left = planner.after(hand, combo)
        if not left.parts:
            return False
        if _breaks_bomb(hand, combo, wild_rank) or len(left.parts) > len(plan.parts) or _bombs_partner(view, combo):
            return True
        is_loss = combo not in plan.plays and left.cost > plan.cost
        return wild.wilds_spent(hand, combo, wild_rank) > 0 and (is_loss or _is_on_partner(view))

    return next((index for index, combo in enumerate(answers) if is_wasteful(combo)), len(answers))


def _is_on_partner(view: ClassicView) -> bool:
    return view.to_beat is not None and view.landlord not in (view.seat, view.to_beat.seat)


def _bombs_partner(view: ClassicView, combo: Combo) -> bool:
    return combo.is_bomb and _is_on_partner(view)


def _leads(hand: Tally, planner: Planner, wild_rank: Rank | None) -> list[Combo]:
    """The plays of the best plan, long and low first, then some others without kickers or wild cards, then bombs."""
    natural, _ = wild.split(hand, wild_rank)
    planned = sorted(planner.plan(hand).plays, key=lambda combo: (combo.low - len(combo.ranks) / 2, combo.low))
    planned = [combo for combo in planned if not _is_needless(hand, combo, wild_rank)]
    others = [body for body in bodies(natural, None) if not body.shape.kickers and body not in planned]
    others.sort(key=lambda body: (_breaks_bomb(hand, body, wild_rank), hand[body.low] != body.shape.width, body.low))
    combos = list(dict.fromkeys((*planned, *others)))
    bombs = [combo for combo in combos if combo.is_bomb]
    plain = [combo for combo in combos if not combo.is_bomb][: MOST_LEADS - len(bombs)]
    return sorted([*plain, *bombs], key=lambda combo: (_breaks_bomb(hand, combo, wild_rank), combo.is_bomb))


def _is_needless(hand: Tally, combo: Combo, wild_rank: Rank | None) -> bool:
    """A plan may end with spare wild cards as a play of their own, or make a soft bomb of what is still a hard one."""
    if combo.is_bomb:
        return combo.shape is SOFT_BOMB and hand[combo.low] == BOMB.width
    return wild.wilds_spent(hand, combo, wild_rank) == len(combo.ranks) < sum(hand)


def _breaks_bomb(hand: Tally, combo: Combo, wild_rank: Rank | None) -> bool:
    has_rocket = hand[SMALL] and hand[BIG]
    ranks = wild.spent(hand, combo, wild_rank)
    return not combo.is_bomb and any(hand[rank] == 4 or (rank >= SMALL and has_rocket) for rank in ranks)
