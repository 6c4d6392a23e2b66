"""What to ask about a Chuxiong hand that was played with real cards, and its scores."""

from typing import Final

from engine.chuxiong.actions import SPRING
from engine.chuxiong.auction import ladder
from engine.chuxiong.payouts import row_reached
from engine.chuxiong.rules import ALL_POINTS, CARD_POINTS, ChuxiongRules
from engine.chuxiong.scoring import scores_of
from engine.tally import NO_OR_YES, Answers, BadAnswer, Question, Tally, who_was_landlord


def _questions(rules: ChuxiongRules) -> tuple[Question, ...]:
    """Fines can take the points past either end of the choices, where they earn the same as that end."""
    return (
        who_was_landlord(rules.players),
        Question("contract", ladder(rules)),
        Question("points", tuple(range(0, ALL_POINTS + 1, CARD_POINTS))),
        Question("went_for_spring", ("no", "made", "failed"), "no"),
        Question("blind", NO_OR_YES, "no"),
    )


def _settle(rules: ChuxiongRules, answers: Answers) -> tuple[int, ...]:
    landlord, bid, spring = int(answers["landlord"]), answers["contract"], answers["went_for_spring"]
    if bid == SPRING and spring == "no":
        raise BadAnswer("spring_was_bid", "went_for_spring")
    if bid != SPRING and answers["blind"] == "yes":
        raise BadAnswer("blind_needs_spring_bid", "blind")
    row = row_reached(
        rules.payouts,
        bid if isinstance(bid, int) else SPRING,
        int(answers["points"]) if spring == "no" else 0,
        spring=None if spring == "no" else "bid" if bid == SPRING else "played_on",
        unbeaten=spring == "made",
        played_out=True,
    )
    return scores_of(rules, landlord, row, blind=answers["blind"] == "yes")


TALLY: Final = Tally[ChuxiongRules](_questions, _settle)
