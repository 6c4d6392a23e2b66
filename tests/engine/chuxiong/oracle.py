"""The rules of a trick once more, slowly: by trying every split, and sharing no code with the engine."""

from collections import Counter
from functools import cache
from itertools import combinations, pairwise


def suit(card, trump):
    return "trumps" if card[0] in "DX2" or card[1] == trump else card[1]


@cache
def level(card, trump):
    twos = [["2s", "2h", "2c", "2d"]]
    if trump != "none":
        twos = [[two for two in twos[0] if two[1] != trump], ["2" + trump]]
    steps = [*([rank + printed for printed in "shcd"] for rank in "TJQKA"), *twos, ["X"], ["D"]]
    return next(index for index, step in enumerate(steps) if card in step)


def top(unit, trump):
    return max(level(card, trump) for card in unit)


def minus(cards, taken):
    return tuple(sorted((Counter(cards) - Counter(taken)).elements()))


def of_suit(cards, wanted, trump):
    return tuple(sorted(card for card in cards if suit(card, trump) == wanted))


def pair_count(cards):
    return len(cards) - len(set(cards))


def is_dragon(cards):
    return len(cards) == 8 and all(card[0] == cards[0][0] for card in cards)


@cache
def units(cards, size, trump):
    """Every single, pair or tractor of `size` among cards of one suit."""
    if size == 1:
        return [(card,) for card in sorted(set(cards))]
    paired = sorted(card for card, copies in Counter(cards).items() if copies == 2)
    return [
        chosen * 2
        for chosen in combinations(paired, size // 2)
        if all(high - low == 1 for low, high in pairwise(sorted(level(card, trump) for card in chosen)))
    ]


@cache
def can_cut(cards, sizes, trump):
    return not sizes or any(can_cut(minus(cards, unit), sizes[1:], trump) for unit in units(cards, sizes[0], trump))


def suits_order(unit):
    return sorted("shcd".find(card[1:]) for card in unit if card[0] == "2")


def parts(cards, trump):
    found = []
    for size in (*range(len(cards) // 2 * 2, 0, -2), 1):
        while choices := units(tuple(sorted(cards)), size, trump):
            found.append(min(choices, key=suits_order))
            cards = minus(cards, found[-1])
    return found


def failure(lead, others, trump):
    """The fine and the forced lead, or None."""
    if is_dragon(lead) or len(parts(lead, trump)) == 1:
        return None
    rivals = [of_suit(hand, suit(lead[0], trump), trump) for hand in others]
    for sizes in (range(4, 17), [2], [1]):
        beaten = [
            part
            for part in parts(lead, trump)
            if len(part) in sizes
            and any(top(unit, trump) > top(part, trump) for rival in rivals for unit in units(rival, len(part), trump))
        ]
        if beaten:
            lowest = [part for part in beaten if top(part, trump) == min(top(other, trump) for other in beaten)]
            return 10 * sum(map(len, beaten)), sorted(max(lowest, key=suits_order))
    return None


def plays_of(hand, size):
    return sorted(set(combinations(sorted(hand), size)))


def legal_answers(lead, hand, trump):
    plays = plays_of(hand, len(lead))
    trumps = of_suit(hand, "trumps", trump)
    if is_dragon(lead):
        return [play for play in plays if is_dragon(play)] or _following(plays, trumps, [], 4, trump)
    sizes = [len(part) for part in parts(lead, trump)]
    if held := of_suit(hand, suit(lead[0], trump), trump):
        return _following(plays, held, [size for size in sizes if size >= 4], pair_count(lead), trump)
    owed = min(pair_count(lead), pair_count(trumps)) if len(sizes) > 1 else 0
    return [play for play in plays if minus(play, trumps) or pair_count(play) >= owed]


def _following(plays, held, tractors, pairs, trump):
    if len(held) <= len(plays[0]):
        return [play for play in plays if not minus(held, play)]
    plays = [play for play in plays if not minus(play, held)]
    owed = ()
    for size in tractors:
        if can_cut(held, (*owed, size), trump):
            owed += (size,)
    return [play for play in plays if can_cut(play, owed, trump) and pair_count(play) >= min(pairs, pair_count(held))]


def power(play, lead, trump):
    """Higher wins. The unit that counts must leave cards that cover the rest of the lead."""
    if is_dragon(lead):
        return (0, "TJQKA2".index(play[0][0])) if is_dragon(play) else (-1, 0)
    suits, led = {suit(card, trump) for card in play}, suit(lead[0], trump)
    if suits not in ({led}, {"trumps"}):
        return (-1, 0)
    biggest, *rest = (len(part) for part in parts(lead, trump))
    standing = [
        unit for unit in units(tuple(sorted(play)), biggest, trump) if can_cut(minus(play, unit), tuple(rest), trump)
    ]
    return max(((int(suits != {led}), top(unit, trump)) for unit in standing), default=(-1, 0))


def winner(plays, trump):
    return max(range(len(plays)), key=lambda index: power(plays[index], plays[0], trump))
