"""The legal moves that are worth a thought, from the first card buried to the last one played."""

from typing import Annotated, Final

from engine.chuxiong.bots.fast.cards import (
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
from engine.chuxiong.bots.fast.position import ASIDE, BURYING, PLAYING_ON, Position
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
_FAVOUR: Final = 7.0
"""How much cheaper the cards count that an answer is trying to be rid of."""


class Menu:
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
def list_moves(position: Position, menu: Menu) -> None:
    hand = position.piles[position.actor]
    menu.length = 0
    if position.phase == PLAYING_ON:
        menu.length, menu.moves[0], menu.moves[1] = 2, 0, 1
    elif position.phase == BURYING:
        _add_each(menu, distinct(hand))
    elif not position.waiting:
        _add_dragons(menu, hand)
        _add_leads(menu, hand, unseen_by_actor(position), position.trump)
    elif count(position.lead) == 1:
        _add_each(menu, distinct(hand & SUIT_CARDS[position.trump, position.lead_suit] or hand))
    else:
        if not position.lead_parts:
            _add_dragons(menu, hand)
        if not menu.length:
            _add_answers(menu, hand, position)


@kernel
def _add(menu: Menu, move: int) -> None:
    for index in range(menu.length):
        if menu.moves[index] == move:
            return
    menu.moves[menu.length] = move
    menu.length += 1


@kernel
def _add_each(menu: Menu, cards: int) -> None:
    while cards:
        _add(menu, cards & -cards)
        cards &= cards - 1


@kernel
def _add_dragons(menu: Menu, hand: int) -> None:
    for rank in range(len(RANK_CARDS)):
        if hand & RANK_CARDS[rank] == WHOLE_PACK & RANK_CARDS[rank]:
            _add(menu, hand & RANK_CARDS[rank])


@kernel
def _add_leads(menu: Menu, hand: int, unseen: int, trump: int) -> None:
    """In each suit: every part, a card from either end, and the throw of all the parts that nothing can beat."""
    for suit in range(SUIT_COUNT):
        held = hand & SUIT_CARDS[trump, suit]
        if not held:
            continue
        left, masters = held, 0
        while left:
            part = next_part(left, trump)
            left -= part
            _add(menu, part)
            if not is_beaten(part, unseen & SUIT_CARDS[trump, suit], trump):
                masters += part
        if masters:
            _add(menu, masters)
        _add_each(menu, one(highest(held, trump)) | one(lowest(held, trump)))


@kernel
def _add_answers(menu: Menu, hand: int, position: Position) -> None:
    """The cheapest answers that keep points, shed them or empty a suit, and the cheapest around each contender."""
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
        _add(menu, answer)
        if choice < 2 and position.lead_parts and count(rivals) >= size and count(paired(rivals)) >= pairs:
            tops = heads(rivals, position.lead_length, trump)
            while tops:
                unit = run_from(any_kind(tops), rivals, position.lead_length, trump) if pairs else tops & -tops
                tops &= tops - 1
                others = tractors(rivals - unit, position.lead_tractors >> LENGTH_BITS, trump)
                if others != IMPOSSIBLE:
                    _add(menu, _filled(unit + others, rivals, pairs, size, favoured, trump))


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
    """`chosen` from `cards`, made up with the cheapest of the rest to that many pairs if it can, then to `size`."""
    while count(chosen) < size:
        spare_pairs = paired(cards - chosen)
        as_pair = spare_pairs != 0 and count(paired(chosen)) < pairs
        left, cheapest, least = spare_pairs if as_pair else distinct(cards - chosen), 0, 1e9
        while left:
            card = left & -left
            left -= card
            cost = WORTH[trump, any_kind(card)] + PAIR_WORTH * bool(card & spare_pairs)
            cost -= _FAVOUR * bool(card & favoured)
            if cost < least:
                cheapest, least = card, cost
        chosen += 2 * cheapest if as_pair else cheapest
    return chosen
