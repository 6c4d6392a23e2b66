"""比调: when all three pass, the strongest hand pays for not having bid."""

from collections.abc import Sequence
from typing import Final

from engine.cards import BIG_JOKER, SMALL_JOKER, Cards, rank_of
from engine.game import Remark

PAYMENT: Final = 3


def find_loser(hands: Sequence[Cards]) -> tuple[int | None, Remark]:
    """The seat that pays, or None if the tie-breaks run out, and the reason."""
    tied, count = _holding_most(hands, range(len(hands)), "DX2")
    if len(tied) == 1:
        return tied[0], Remark("showdown_most", {"seat": tied[0], "count": count})
    for seat in tied:
        if BIG_JOKER in hands[seat]:
            return seat, Remark("showdown_big_joker", {"seat": seat, "count": count})
    for seat in tied:
        if SMALL_JOKER in hands[seat]:
            return seat, Remark("showdown_small_joker", {"seat": seat, "count": count})
    tied, count = _holding_most(hands, tied, "2A")
    if len(tied) == 1:
        return tied[0], Remark("showdown_twos_and_aces", {"seat": tied[0], "count": count})
    return None, Remark("showdown_tied")


def _holding_most(hands: Sequence[Cards], seats: Sequence[int], ranks: str) -> tuple[list[int], int]:
    held = {seat: sum(rank_of(card) in ranks for card in hands[seat]) for seat in seats}
    most = max(held.values())
    return [seat for seat, count in held.items() if count == most], most
