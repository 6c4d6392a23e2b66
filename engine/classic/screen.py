"""The view that a client is sent: a shorter history, plus extra fields so that the client needs no rules."""

from collections import Counter
from typing import Final

from msgspec.structs import replace

from engine.cards import Cards, rank_of
from engine.classic import play, raising, scoring, wild
from engine.classic.actions import ClassicAction, Play
from engine.classic.dealing import tally_for
from engine.classic.ranks import NAMES, less, pick, ranks_of, tally_of
from engine.classic.rules import SEATS, ClassicOptions
from engine.classic.shapes import SOFT_BOMB, Combo, bodies
from engine.classic.state import Move
from engine.classic.view import ClassicView, choices
from engine.game import AtStake, Reading

# A joker's rank is also its card's name. We spell the jokers out, so that no key looks like a leaked card.
_COUNTER_KEYS: Final = (*NAMES[:-2], "small_joker", "big_joker")


def for_screen(view: ClassicView, options: ClassicOptions) -> ClassicView:
    playable, groups = _playable_and_groups(view)
    return replace(
        view,
        at_stake=_at_stake(view),
        moves=(),
        choices=choices(view),
        last_moves=_last_moves(view),
        wild_cards=_wild_cards(view),
        playable=playable,
        groups=groups,
        counter=_counter(view) if options.counter else None,
    )


def readings(view: ClassicView, action: ClassicAction) -> list[Reading]:
    if view.seat is None or not (view.is_my_turn and view.phase == "play" and isinstance(action, Play)):
        return []
    cards, wild_rank = action.cards, view.wild_rank
    if not Counter(cards) <= Counter(view.hand):
        return []
    return [
        Reading(wild.play_of(cards, combo, wild_rank), play.move_of(view.seat, cards, combo, wild_rank))
        for combo in wild.readings(cards, view.combo_to_beat, wild_rank, rocket_kickers=view.rules.rocket_kickers)
    ]


def _wild_cards(view: ClassicView) -> Cards:
    return tuple(card for card in view.hand if rank_of(card) == view.wild) if view.wild else ()


def _last_moves(view: ClassicView) -> tuple[Move | None, ...]:
    latest = {move.seat: move for move in play.current_round(view.moves)}
    return tuple(None if seat in view.turn else latest.get(seat) for seat in range(SEATS))


def _playable_and_groups(view: ClassicView) -> tuple[Cards, tuple[Cards, ...]]:
    if not view.is_my_turn or view.phase not in ("swap", "play"):
        return (), ()
    if view.phase == "swap":
        return view.hand, ()
    plain, _ = wild.split(tally_of(view.hand), view.wild_rank)
    to_beat = view.combo_to_beat
    combos, playable = (list(bodies(plain, None)), view.hand) if to_beat is None else _answers(view, to_beat)
    groups = dict.fromkeys(combo.body for combo in combos if combo.shape is not SOFT_BOMB)
    return playable, tuple(pick(view.hand, body) for body in groups if len(body) > 1 and min(less(plain, body)) >= 0)


def _answers(view: ClassicView, to_beat: Combo) -> tuple[list[Combo], Cards]:
    """At least one legal answer for each body, and the cards that are part of any legal answer."""
    hand, wild_rank = tally_of(view.hand), view.wild_rank
    combos, unused = [], set(ranks_of(view.hand))
    for body in wild.bodies(hand, to_beat, wild_rank):
        for combo in wild.with_kickers(hand, body, wild_rank, rocket_kickers=view.rules.rocket_kickers):
            combos.append(combo)
            unused.difference_update(wild.spent(hand, combo, wild_rank))
            if wild_rank is not None and len(combo.ranks) > 1 and not combo.is_bomb:
                unused.discard(wild_rank)  # a wild card can replace one of these cards
            if not unused:
                break
    return combos, tuple(card for card, rank in zip(view.hand, ranks_of(view.hand), strict=True) if rank not in unused)


def _at_stake(view: ClassicView) -> AtStake:
    seat, landlord = view.landlord if view.seat is None else view.seat, view.landlord
    factors = {"robs" if view.rules.bidding == "rob" else "bid": view.bid or 1}
    spring = scoring.SPRING_FACTOR if view.spring else 1
    if view.multiplier < view.bomb_factor * spring:
        factors["capped"] = view.multiplier
    else:
        factors |= {"bombs": view.bomb_factor, "spring": spring}
    if seat is not None and landlord is not None:
        factors |= _answer_factors(view, seat, landlord)
    return AtStake.of(seat, view.rules.stake, factors)


def _answer_factors(view: ClassicView, seat: int, landlord: int) -> dict[str, int]:
    """`view.factors` taken apart. They leave out secret answers, even the seat's own."""
    open_hand = raising.OPEN_HAND_FACTOR if view.shows else 1
    landlord_raise = 1 if any(view.answered) else view.raises[landlord] or 1
    shared = open_hand * landlord_raise
    factors = {"open_hand": open_hand, "landlord_raise": landlord_raise}
    if seat == landlord:
        factors["farmers"] = (sum(view.factors) - 1) // shared
    elif view.rules.raises == "everyone":
        factors["own_raise"] = view.factors[seat] // shared
    elif (own := view.factors[seat] // shared) > 1:
        factors |= {"doubled": 2, "redoubled": own // 2}
    return factors


def _counter(view: ClassicView) -> dict[str, int]:
    unseen, pack = view.unseen, tally_for(view.rules)
    return {_COUNTER_KEYS[rank]: unseen[rank] for rank in reversed(range(len(pack))) if pack[rank]}
