"""Where par, or the day's best, played differently.

The experts answer the same moves in the same way, so two hands of one deal are alike until the player's seat first
decides otherwise. After that the positions differ, and there is nothing more to compare move by move.
"""

from collections.abc import Sequence
from enum import StrEnum
from typing import Any, NamedTuple

from accounts.models import User
from engine.cards import rank_of
from engine.catalog import GAMES
from engine.record import decode_action
from tables.models import Hand, Move
from tables.replays.selectors import played_back, replay_url
from tables.wording.hands import action_text_after
from tournaments.daily.models import DEALS, SEAT, Day
from tournaments.daily.selectors.days import practice_tables, try_of
from tournaments.daily.selectors.standings import ranked_tries


class Who(StrEnum):
    YOU = "you"
    PAR = "par"
    BEST = "best"


class Difference(NamedTuple):
    step: int  # the number of actions before it, which is the replay's frame
    played: str  # in words
    instead_of: str


class Line(NamedTuple):
    """How one of them played one deal."""

    who: Who
    score: int
    replay: str  # it opens where the hands part
    difference: Difference | None  # from the deal's first line


class Comparison(NamedTuple):
    best: User | None
    deals: list[tuple[int, list[Line]]]  # by number


def compare(day: Day, user: User | None) -> Comparison:
    """Compares par and the best try with the user's hands, or if there are none, the best try with par."""
    best = ranked_tries(day).select_related("user").first()
    tables = {day.par_table_id: Who.PAR}
    if best:
        tables[best.table_id] = Who.BEST
    if user and (own_table := _own_table(day, user)):
        tables[own_table] = Who.YOU
    played = Hand.objects.filter(table__in=tables, released=True, voided=False).prefetch_related("moves")
    hands = {(hand.number, tables[hand.table_id]): hand for hand in played}
    deals = [(n, [(who, hands[n, who]) for who in Who if (n, who) in hands]) for n in range(1, DEALS + 1)]
    return Comparison(best.user if best else None, [(number, _lines(deal)) for number, deal in deals if deal])


def _own_table(day: Day, user: User) -> str | None:
    """The user's try. Someone who did not finish one gets their latest practice, if they have any."""
    own = try_of(user, day)
    if own and own.score is not None:
        return own.table_id
    practice = practice_tables(day, user).filter(hands_played__gt=0).values_list("id", flat=True).last()
    return practice or (own.table_id if own else None)


def _lines(deal: Sequence[tuple[Who, Hand]]) -> list[Line]:
    (first_who, first), *others = deal
    compared = [(who, hand, _first_difference(first, hand)) for who, hand in others]
    earliest = min((difference.step for _who, _hand, difference in compared if difference), default=0)
    return [
        Line(
            who,
            (hand.scores or [0])[SEAT],
            f"{replay_url(hand)}?seat={SEAT}&step={difference.step if difference else earliest}",
            difference,
        )
        for who, hand, difference in [(first_who, first, None), *compared]
    ]


def _first_difference(base: Hand, other: Hand) -> Difference | None:
    game = GAMES[base.rules["game"]]

    def decision(move: Move) -> dict[str, Any]:
        cards = move.action.get("cards", ())
        return {**move.action, "seat": move.seat, "cards": sorted(cards if game.suits_matter else map(rank_of, cards))}

    for step, (usual, unusual) in enumerate(zip(base.moves.all(), other.moves.all(), strict=False)):
        if decision(usual) != decision(unusual):
            state = played_back(base).steps[step].before
            texts = (action_text_after(game, state, decode_action(game, move.action)) for move in (unusual, usual))
            return Difference(step, *texts)
    return None
