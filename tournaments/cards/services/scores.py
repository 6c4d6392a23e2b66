"""Checking a table's scores, and having the engine score its hands. Nothing here writes."""

from collections.abc import Mapping, Sequence
from typing import Any, Final

from django.utils.translation import gettext as _

from accounts.common.errors import Conflict, InvalidField
from engine.tally import BadAnswer
from tournaments.cards import wording
from tournaments.cards.selectors import Sheet

MAX_SCORE: Final = 99_999_999


def by_seat(sheet: Sheet, scores: Mapping[str, int], field: str = "scores") -> list[int]:
    """Takes scores by user id."""
    user_ids = [str(player.user.pk) for player in sheet.players]
    if scores.keys() != set(user_ids):
        raise InvalidField(field, "wrong_players", _("Give one score for each player who sits at this table."))
    return [scores[user_id] for user_id in user_ids]


def check(scores: Sequence[int]) -> None:
    if max(map(abs, scores)) > MAX_SCORE:
        raise InvalidField("scores", "score_too_large", _("That score is too large."))
    if total := sum(scores):
        message = _("The scores must add up to 0, and these add up to %(total)+d. Is a minus sign missing?")
        raise InvalidField("scores", "scores_not_zero", message % {"total": total})


def require_lineup(sheet: Sheet, lineup: str) -> None:
    if lineup != sheet.lineup:
        raise Conflict("seating_changed", _("The seating has just changed. Check the names, and send it again."))


def scored_hand(sheet: Sheet, typed: Mapping[str, str]) -> dict[str, Any]:
    """Returns a hand as `Report.hands` stores it. `typed` has the answers by key, as text."""
    game, rules = sheet.rules
    if game.tally is None:
        raise Conflict("totals_only", _("This game cannot be scored hand by hand. Enter the round’s totals."))
    choices = {(question.key, str(choice)): choice for question in sheet.questions for choice in question.choices}
    answers = {key: choices.get((key, text), text) for key, text in typed.items()}
    try:
        return {"answers": answers, "scores": list(game.tally.scores(rules, answers))}
    except BadAnswer as error:
        raise InvalidField(error.key, "bad_answer", wording.bad_answer_text(error)) from None


def check_hand_count(sheet: Sheet, count: int) -> None:
    if count > (most := sheet.tournament.hands_per_round):
        raise InvalidField("hands", "too_many_hands", _("Hands in a round: %(most)d at most.") % {"most": most})
