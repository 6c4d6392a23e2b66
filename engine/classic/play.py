"""The play (出牌): each seat beats the last play or passes, until a hand is empty."""

from msgspec.structs import replace

from engine.cards import Cards, rank_of, without
from engine.classic import wild
from engine.classic.actions import Play
from engine.classic.ranks import NAMES, Rank, high_to_low, pick, ranks_of, tally_of
from engine.classic.rules import ClassicRules, seat_after
from engine.classic.shapes import BOMBS_BY_KIND, ROCKET, Combo, read_ranks
from engine.classic.state import Move, State, with_seat
from engine.errors import IllegalAction


def standing(moves: tuple[Move, ...]) -> Move | None:
    """The play that the next seat must beat; None when it leads."""
    for move in moves[:-3:-1]:
        if move.cards:
            return move
    return None


def current_round(moves: tuple[Move, ...]) -> tuple[Move, ...]:
    """The moves from the latest lead on."""
    for index in reversed(range(len(moves))):
        if standing(moves[:index]) is None:
            return moves[index:]
    return ()


def check_pass(to_beat: Move | None) -> None:
    if to_beat is None:
        raise IllegalAction("leader_cannot_pass")


def check(rules: ClassicRules, hand: Cards, to_beat: Combo | None, action: Play, wild_rank: Rank | None) -> None:
    if not action.cards:
        raise IllegalAction("no_cards")
    without(hand, action.cards)
    try:
        _check_combo(rules, wild.read(action, wild_rank), to_beat)
    except IllegalAction:
        if action.as_ is None and wild_rank in ranks_of(action.cards):
            _explain_wild_cards(rules, action.cards, to_beat, wild_rank)
        raise


def _check_combo(rules: ClassicRules, combo: Combo, to_beat: Combo | None) -> None:
    if combo.has_rocket_kickers and not rules.rocket_kickers:
        raise IllegalAction("rocket_as_kickers")
    if to_beat is None or combo.beats(to_beat):
        return
    if to_beat.shape is ROCKET:
        raise IllegalAction("rocket_beats_all")
    if combo.is_bomb and combo.shape is not to_beat.shape:
        raise IllegalAction("weaker_bomb")
    if combo.shape is not to_beat.shape:
        raise IllegalAction("wrong_shape", shape=to_beat.shape.code)
    if combo.length != to_beat.length:
        raise IllegalAction("wrong_length", shape=to_beat.shape.code, count=len(to_beat.ranks))
    raise IllegalAction("too_low", shape=to_beat.shape.code)


def _explain_wild_cards(rules: ClassicRules, cards: Cards, to_beat: Combo | None, wild_rank: Rank | None) -> None:
    """The cards are refused as themselves. Raise the refusal that fits the nearest of their other readings."""
    if wild.readings(cards, to_beat, wild_rank, rocket_kickers=rules.rocket_kickers):
        raise IllegalAction("wild_ranks_missing")
    if leads := wild.readings(cards, None, wild_rank, rocket_kickers=True):
        nearest = max(leads, key=lambda combo: to_beat is not None and combo.shape is to_beat.shape)
        _check_combo(rules, nearest, to_beat)


def move_of(seat: int, cards: Cards, combo: Combo, wild_rank: Rank | None) -> Move:
    """The move in which `cards` stand for `combo`."""
    ranks = wild.spent(tally_of(cards), combo, wild_rank)
    stands_for: tuple[str | None, ...] = ()
    if ranks != combo.ranks:
        stands_for = tuple(
            None if real == meant else NAMES[meant] for real, meant in zip(ranks, combo.ranks, strict=True)
        )
    return Move(seat, pick(high_to_low(cards), ranks), combo.shape.code, stands_for, wild.bomb_kind(combo, wild_rank))


def combo_of(move: Move) -> Combo:
    """What a move that is not a pass stands for."""
    ranks = ranks_of(move.cards)
    if move.stands_for:
        ranks = tuple(
            NAMES.index(meant or rank_of(card)) for card, meant in zip(move.cards, move.stands_for, strict=True)
        )
    combo = read_ranks(tuple(sorted(ranks, reverse=True)))
    assert combo is not None
    return replace(combo, shape=BOMBS_BY_KIND[move.bomb]) if move.bomb else combo


def play_cards(state: State, seat: int, action: Play) -> State:
    combo = wild.read(action, state.wild)
    left = without(state.hands[seat], action.cards)
    return replace(
        state,
        phase="play" if left else "over",
        turn=(seat_after(seat),) if left else (),
        hands=with_seat(state.hands, seat, left),
        moves=(*state.moves, move_of(seat, action.cards, combo, state.wild)),
        bomb_factor=state.bomb_factor * wild.bomb_factor(combo.shape, state.wild),
    )


def pass_turn(state: State, seat: int) -> State:
    return replace(state, moves=(*state.moves, Move(seat)), turn=(seat_after(seat),))


def who_went_out(state: State) -> int | None:
    return state.moves[-1].seat if state.phase == "over" and state.moves else None
