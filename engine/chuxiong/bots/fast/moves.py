"""Listing the reasonable legal moves, from the first call to the last one played."""

from typing import Annotated, Final

from engine.chuxiong.auction import BID_STEP, HIGHEST_BID
from engine.chuxiong.bots.fast.cards import (
    NO_TRUMP,
    POINT_CARDS,
    RANK_CARDS,
    SUIT_CARDS,
    SUIT_COUNT,
    TRUMPS,
    WHOLE_PACK,
    WORTH,
    any_kind,
    count,
    distinct,
    highest,
    lowest,
    one,
    paired,
)
from engine.chuxiong.bots.fast.compiling import Ints, kernel
from engine.chuxiong.bots.fast.position import ASIDE, BIDDING, BURYING, NAMING, PASS, PLAYING_ON, Position
from engine.chuxiong.bots.fast.units import (
    IMPOSSIBLE,
    LENGTH_BITS,
    LENGTH_MASK,
    heads,
    is_beaten,
    next_part,
    run_from,
    tractors,
    with_length,
)
from engine.chuxiong.bots.odds import PAIR_WORTH

MOST_MOVES: Final = 64
_MOST_JUMP: Final = 3 * BID_STEP  # above the lowest bid that is open
_DISCOUNT: Final = 7.0
"""The discount on the cost of the cards that an answer is trying to get rid of."""


class MoveList:
    length: int
    moves: Annotated[Ints, MOST_MOVES]


@kernel
def unseen_by_actor(position: Position) -> int:
    """The cards that the other hands may hold."""
    buried = position.piles[ASIDE] if position.actor == position.landlord and not position.blind else 0
    unseen = WHOLE_PACK - position.gone - position.piles[position.actor] - buried
    for suit in range(SUIT_COUNT):
        if position.shown_out[suit] | 1 << position.actor == (1 << position.players) - 1:
            unseen &= ~SUIT_CARDS[position.trump, suit]
    return int(unseen)


@kernel
def list_moves(position: Position, move_list: MoveList) -> None:
    hand = position.piles[position.actor]
    move_list.length = 0
    if position.phase < BURYING:
        _add_openings(move_list, position)
    elif position.phase == PLAYING_ON:
        move_list.length, move_list.moves[0], move_list.moves[1] = 2, 0, 1
    elif position.phase == BURYING:
        _add_each(move_list, distinct(hand))
    elif not position.waiting:
        _add_dragons(move_list, hand)
        _add_leads(move_list, hand, unseen_by_actor(position), position.trump)
    elif count(position.lead) == 1:
        _add_each(move_list, distinct(hand & SUIT_CARDS[position.trump, position.lead_suit] or hand))
    else:
        if not position.lead_parts:
            _add_dragons(move_list, hand)
        if not move_list.length:
            _add_answers(move_list, hand, position)


@kernel
def _add(move_list: MoveList, move: int) -> None:
    for index in range(move_list.length):
        if move_list.moves[index] == move:
            return
    move_list.moves[move_list.length] = move
    move_list.length += 1


@kernel
def _add_each(move_list: MoveList, cards: int) -> None:
    while cards:
        _add(move_list, cards & -cards)
        cards &= cards - 1


@kernel
def _add_openings(move_list: MoveList, position: Position) -> None:
    """Never a bid of spring, nor leaving the kitty. Only the search tries those."""
    if position.phase == BIDDING:
        least = max(position.lowest_bid, position.bid + BID_STEP)
        _add(move_list, PASS)
        for bid in range(least, min(least + _MOST_JUMP, HIGHEST_BID) + 1, BID_STEP):
            _add(move_list, bid)
    elif position.phase == NAMING:
        for trump in range(NO_TRUMP + 1):
            _add(move_list, trump)
    else:
        move_list.length, move_list.moves[0] = 1, 1


@kernel
def _add_dragons(move_list: MoveList, hand: int) -> None:
    for rank in range(len(RANK_CARDS)):
        if hand & RANK_CARDS[rank] == WHOLE_PACK & RANK_CARDS[rank]:
            _add(move_list, hand & RANK_CARDS[rank])


@kernel
def _add_leads(move_list: MoveList, hand: int, unseen: int, trump: int) -> None:
    """In each suit: every part, a card from either end, and the throw of the unbeatable parts, also with all pairs."""
    for suit in range(SUIT_COUNT):
        held = hand & SUIT_CARDS[trump, suit]
        if not held:
            continue
        left, masters = held, 0
        while left:
            part = next_part(left, trump)
            left -= part
            _add(move_list, part)
            if not is_beaten(part, unseen & SUIT_CARDS[trump, suit], trump):
                masters += part
        if masters:
            _add(move_list, masters)
            _add(move_list, masters | 2 * paired(held))
        _add_each(move_list, one(highest(held, trump)) | one(lowest(held, trump)))


@kernel
def _add_answers(move_list: MoveList, hand: int, position: Position) -> None:
    """The cheapest answers that keep points, shed them, empty a suit, or use each unit that may win."""
    trump, size, pairs = position.trump, count(position.lead), count(paired(position.lead))
    held = hand & SUIT_CARDS[trump, position.lead_suit]
    follows = count(held) >= size
    rivals = held or hand & SUIT_CARDS[trump, TRUMPS]
    owed = _tractors_owed(held, position.lead_tractors, trump) if follows else held
    for choice in range(2 if follows else SUIT_COUNT + 1):
        favoured = (~POINT_CARDS, POINT_CARDS)[choice] if choice < 2 else SUIT_CARDS[trump, choice - 1]
        answer = _filled(owed, held if follows else hand, pairs if follows else 0, size, favoured, trump)
        if not held and position.lead_parts > 1 and not answer & ~SUIT_CARDS[trump, TRUMPS]:
            answer = _filled(0, rivals, pairs, size, favoured, trump)
        _add(move_list, answer)
        if choice < 2 and position.lead_parts and count(rivals) >= size and count(paired(rivals)) >= pairs:
            tops = heads(rivals, position.lead_length, trump)
            while tops:
                unit = run_from(any_kind(tops), rivals, position.lead_length, trump) if pairs else tops & -tops
                tops &= tops - 1
                others = tractors(rivals - unit, position.lead_tractors >> LENGTH_BITS, trump)
                if others != IMPOSSIBLE:
                    _add(move_list, _filled(unit + others, rivals, pairs, size, favoured, trump))


@kernel
def _tractors_owed(held: int, lengths: int, trump: int) -> int:
    cards = owed = 0
    while lengths:
        wanted = with_length(owed, lengths & LENGTH_MASK)
        lengths >>= LENGTH_BITS
        found = tractors(held, wanted, trump)
        if found != IMPOSSIBLE:
            cards, owed = found, wanted
    return cards


@kernel
def _filled(chosen: int, cards: int, pairs: int, size: int, favoured: int, trump: int) -> int:
    """Add the cheapest other `cards` to `chosen`, until it has `pairs` pairs (if possible) and then `size` cards."""
    while count(chosen) < size:
        spare_pairs = paired(cards - chosen)
        as_pair = spare_pairs != 0 and count(paired(chosen)) < pairs
        left, cheapest, least = spare_pairs if as_pair else distinct(cards - chosen), 0, 1e9
        while left:
            card = left & -left
            left -= card
            cost = WORTH[trump, any_kind(card)] + PAIR_WORTH * bool(card & spare_pairs)
            cost -= _DISCOUNT * bool(card & favoured)
            if cost < least:
                cheapest, least = card, cost
        chosen += 2 * cheapest if as_pair else cheapest
    return chosen
