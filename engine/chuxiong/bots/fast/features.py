"""The networks' features from the burial on. They use only what the seat to act can see. Points are counted in tens."""

from typing import Final

from engine.chuxiong.bots.fast.cards import (
    ABOVE,
    BELOW,
    FROM_STEP,
    JOKER_CARDS,
    POINT_CARDS,
    STEP,
    SUIT_CARDS,
    SUIT_COUNT,
    SUIT_OF,
    TRUMPS,
    any_kind,
    bit_count,
    count,
    highest,
    lowest,
    paired,
)
from engine.chuxiong.bots.fast.compiling import Floats, kernel
from engine.chuxiong.bots.fast.network import fill
from engine.chuxiong.bots.fast.position import Position
from engine.chuxiong.bots.fast.tricks import RUFF, strength
from engine.chuxiong.bots.fast.units import heads, next_part
from engine.chuxiong.rules import CARD_POINTS, PACK

_PACK_SIZE: Final = len(PACK)


@kernel
def masters_of(hand: int, unseen: int, trump: int) -> int:
    """The mask of the singles and pairs in `hand` that no unseen single or pair can beat in their suit."""
    masters = 0
    for suit in range(SUIT_COUNT):
        rivals = unseen & SUIT_CARDS[trump, suit]
        singles = pairs = SUIT_CARDS[trump, suit]
        if rivals:
            singles &= ~BELOW[trump, highest(rivals, trump)]
        if paired(rivals):
            pairs &= ~BELOW[trump, highest(paired(rivals), trump)]
        masters |= singles | pairs & 3 * paired(hand)
    return masters


@kernel
def side_suits(hand: int, trump: int) -> int:
    suits = 0
    for suit in range(TRUMPS + 1, SUIT_COUNT):
        suits += hand & SUIT_CARDS[trump, suit] != 0
    return suits


@kernel
def best_rival_bidder(position: Position) -> int:
    """Of the seats that are neither the actor nor the landlord, the one that bid highest."""
    best, most = 0, -1
    for seat in range(position.players):
        if seat != position.actor and seat != position.landlord and position.bids[seat] > most:
            best, most = seat, position.bids[seat]
    return best


@kernel
def describe_position(position: Position, unseen: int, masters: int, row: Floats) -> None:
    trump, landlord = position.trump, position.landlord
    hand, trumps = position.piles[position.actor], SUIT_CARDS[trump, TRUMPS]
    opponents, partners = _still_to_play(position)
    other_side = (1 << position.players) - 1 - (1 << landlord) if position.actor == landlord else 1 << landlord
    voids = 0
    for suit in range(TRUMPS + 1, SUIT_COUNT):
        voids += bit_count(other_side & position.shown_out[suit])
    needed, spare = _margins(position, unseen)
    at_stake, bidder = position.trick_points // CARD_POINTS, best_rival_bidder(position)
    outbid = max(0, position.bids[bidder] - position.lowest_bid + CARD_POINTS) / CARD_POINTS
    of_table = (
        position.players,
        position.actor - landlord + position.players * (position.actor < landlord),
        position.spring,
        position.unbeaten,
        position.bid / CARD_POINTS,
        needed,
        spare,
        position.points > 0,
        max(0.0, position.bid / 2 - position.points) / CARD_POINTS,
        2 * position.points >= position.bid,
        at_stake,
        at_stake >= needed,
        _is_winning(position),
        position.waiting != 0 and position.lead_suit == TRUMPS,
        position.waiting != 0 and position.best >= RUFF,
        bit_count(opponents),
        bit_count(partners),
        bit_count(opponents & ~position.shown_out[TRUMPS]),
        bit_count(other_side & ~position.shown_out[TRUMPS]),
        voids,
        outbid,
        outbid * ((opponents | partners) >> bidder & 1),
    )
    of_cards = (
        count(position.played[landlord] & trumps),
        count(unseen & trumps),
        count(paired(unseen & trumps)),
        count(unseen & trumps & POINT_CARDS),
        count(unseen & JOKER_CARDS),
        count(hand),
        count(hand & POINT_CARDS),
        count(hand & trumps & POINT_CARDS),
        count(hand & ~trumps & ~masters & POINT_CARDS),
        count(paired(hand)),
        count(paired(hand & trumps)),
        count(hand & trumps & masters),
        count(hand & trumps & ~masters),
        count(hand & ~trumps & masters),
        count(hand & ~trumps & ~masters),
        side_suits(hand, trump),
        count(unseen & ABOVE[trump, lowest(hand & trumps, trump)]) if hand & trumps else -1,
        count(unseen & ABOVE[trump, highest(hand & trumps, trump)]) if hand & trumps else count(unseen & trumps),
    )
    fill(row, of_table + of_cards)


@kernel
def describe_move(position: Position, unseen: int, masters: int, move: int, row: Floats) -> None:
    """A card to bury is described as if it were led."""
    trump, hand = position.trump, position.piles[position.actor]
    suit = SUIT_OF[trump, any_kind(move)]
    in_suit = SUIT_CARDS[trump, suit]
    top, left, points = highest(move & in_suit, trump), hand - move, count(move & POINT_CARDS)
    if position.waiting:
        mine = strength(position, move)
        led, length, is_throw = position.lead_suit, position.lead_length, position.lead_parts > 1
        wins, best, fails = mine > position.best, max(mine, position.best), 0.0
    else:
        part = next_part(move & in_suit, trump)
        led, length, is_throw = suit, count(part) // 2, part != move
        wins, best = True, STEP[trump, highest(part, trump)]
        fails = _chance_to_fail(position, unseen, move & in_suit, suit) if is_throw else 0.0
    opponents, partners = _still_to_play(position)
    falls = _chance_to_beat(position, unseen, opponents, led, length, count(move), best, is_throw)
    helped = _chance_to_beat(position, unseen, partners, led, length, count(move), best, is_throw)
    takes = 1 - falls * (1 - helped / 2) if wins or _is_winning(position) else helped * (1 - falls / 2)
    needed, spare = _margins(position, unseen)
    at_stake = points + position.trick_points // CARD_POINTS
    of_cards = (
        count(move),
        points,
        count(move & SUIT_CARDS[trump, TRUMPS]),
        count(move & masters),
        count(paired(move)),
        count(paired(hand)) - count(paired(left)) - count(paired(move)),
        wins,
        is_throw,
        STEP[trump, top],
        count(unseen & ABOVE[trump, top]),
        count(paired(unseen & ABOVE[trump, top])),
        count(unseen & in_suit),
        count(unseen & in_suit & POINT_CARDS),
        count(left & ABOVE[trump, top]),
        count(left & in_suit),
        count(left & in_suit & masters),
        count(left & in_suit & POINT_CARDS),
        count(paired(left & in_suit)),
        count(unseen & (ABOVE[trump, highest(left & in_suit, trump)] if left & in_suit else in_suit)),
        not left & in_suit,
        side_suits(hand, trump) - side_suits(left, trump),
        count(position.played[position.landlord] & in_suit),
    )
    of_trick = (
        bit_count(opponents & position.shown_out[suit]),
        bit_count(partners & position.shown_out[suit]),
        at_stake >= needed,
        at_stake > spare,
        fails,
        falls,
        helped,
        takes,
        wins * (1 - falls),
        (2 * takes - 1) * at_stake,
    )
    fill(row, of_cards + of_trick)


@kernel
def _margins(position: Position, unseen: int) -> tuple[int, int]:
    """The points that the landlord still needs, and the most that it can lose and still get them."""
    needed = (position.bid - position.points) // CARD_POINTS
    in_play = count((position.piles[position.actor] + unseen) & POINT_CARDS) + position.trick_points // CARD_POINTS
    return needed, in_play - needed


@kernel
def _still_to_play(position: Position) -> tuple[int, int]:
    """The actor's opponents and partners who come after it in this trick."""
    seats = (position.waiting or (1 << position.players) - 1) & ~(1 << position.actor)
    opponents = seats if position.actor == position.landlord else seats & 1 << position.landlord
    return opponents, seats - opponents


@kernel
def _is_winning(position: Position) -> bool:
    return position.waiting != 0 and position.actor != position.landlord and position.winner != position.landlord


@kernel
def _chance_to_beat(
    position: Position, unseen: int, seats: int, suit: int, length: int, size: int, best: int, is_throw: bool
) -> float:
    """The rough chance that one of `seats` can beat strength `best`. Unseen cards are treated as independent."""
    if not seats:
        return 0.0
    trump, safe = position.trump, 1.0
    rivals, share = unseen & SUIT_CARDS[trump, suit], _share(position, suit)
    following = seats & ~position.shown_out[suit]
    if best < RUFF and not is_throw:
        holds_one = bit_count(following) * _power(share, max(1, 2 * length))
        safe = _power(1 - holds_one, _units_above(rivals, length, best, trump))
    ruffers = seats & ~position.shown_out[TRUMPS]
    if suit != TRUMPS and ruffers:
        higher = _units_above(unseen & SUIT_CARDS[trump, TRUMPS], length, best - RUFF, trump)
        ruffs = 1 - _power(1 - _power(_share(position, TRUMPS), max(1, 2 * length)), higher)
        ruffs *= max(1, 2 * length) / size
        is_void = _power(1 - share, count(rivals))
        safe *= _power(1 - ruffs, bit_count(ruffers & ~following))
        safe *= _power(1 - ruffs * is_void, bit_count(ruffers & following))
    return 1 - safe


@kernel
def _chance_to_fail(position: Position, unseen: int, throw: int, suit: int) -> float:
    trump, share, safe = position.trump, _share(position, suit), 1.0
    seats = position.players - bit_count(position.shown_out[suit] | 1 << position.actor)
    rivals = unseen & SUIT_CARDS[trump, suit]
    while throw:
        part = next_part(throw, trump)
        throw -= part
        higher = _units_above(rivals, count(part) // 2, STEP[trump, highest(part, trump)], trump)
        safe = min(safe, _power(1 - seats * _power(share, count(part)), higher))
    return 1 - safe


@kernel
def _share(position: Position, suit: int) -> float:
    """The chance that a seat that still follows `suit` holds any one unseen card of it."""
    places = float(position.players - bit_count(position.shown_out[suit] | 1 << position.actor))
    if suit != TRUMPS and position.actor != position.landlord:  # it may be buried
        places += (_PACK_SIZE - position.players * position.hand_size) / count(position.piles[position.actor])
    return 1 / max(1.0, places)


@kernel
def _units_above(cards: int, length: int, step: int, trump: int) -> int:
    above = cards & FROM_STEP[trump, max(0, step + 1)]
    return count(above if length == 0 else heads(cards, length, trump) & above >> 1)


@kernel
def _power(base: float, exponent: int) -> float:
    """By squaring, which is quicker than `**` and the same on every machine."""
    result = 1.0
    while exponent:
        result *= base if exponent & 1 else 1.0
        base, exponent = base * base, exponent >> 1
    return result
