"""What to ask about a classic hand that was played with real cards, and its scores."""

from collections.abc import Iterator
from typing import Final, get_args, get_type_hints

from engine.classic import raising, scoring, wild
from engine.classic.actions import Raise
from engine.classic.bidding import ROB_FACTOR, TOP_BID
from engine.classic.rules import SEATS, ClassicRules
from engine.classic.shapes import BOMB, SOFT_BOMB
from engine.tally import NO_OR_YES, Answers, BadAnswer, Question, Tally, who_was_landlord

_BOMB_COUNTS: Final = tuple(range(15))  # one of each rank, and the rocket
_RAISES: Final = get_args(get_type_hints(Raise)["value"])


def _questions(rules: ClassicRules) -> Iterator[Question]:
    """After a showdown there is no landlord, and that question names the seat that pays."""
    yield who_was_landlord(SEATS)
    yield Question("winner", ("landlord", "farmers", *(["showdown"] if rules.all_pass == "showdown" else [])))
    if rules.bidding == "points":
        yield Question("bid", tuple(range(1, TOP_BID + 1)))
    else:
        yield Question("robs", tuple(range(SEATS + 1)), 0)
    for code in ("soft_bombs", "hard_bombs") if rules.wild else ("bombs",):
        yield Question(code, _BOMB_COUNTS, 0)
    yield Question("spring", NO_OR_YES, "no")
    if rules.doubling or rules.raises == "farmers":
        yield from (Question("double", NO_OR_YES, "no", seat) for seat in range(SEATS))
    elif rules.raises == "everyone":
        yield from (Question("raise", _RAISES, 1, seat) for seat in range(SEATS))
    if rules.open_hand:
        yield Question("open_hand", NO_OR_YES, "no")


def _settle(rules: ClassicRules, answers: Answers) -> tuple[int, ...]:
    landlord = int(answers["landlord"])
    if answers["winner"] == "showdown":
        return scoring.showdown_scores(rules, landlord)
    bid = int(answers["bid"]) if rules.bidding == "points" else ROB_FACTOR ** int(answers["robs"])
    doubles = tuple(answers.get(f"double_{seat}") == "yes" for seat in range(SEATS))
    if doubles[landlord] and sum(doubles) == 1:
        raise BadAnswer("redouble_alone", f"double_{landlord}")
    raises = tuple(int(answers.get(f"raise_{seat}", 1)) for seat in range(SEATS))
    return scoring.scores_of(
        rules,
        landlord,
        landlord_won=answers["winner"] == "landlord",
        bid=bid,
        uncapped=_bomb_factor(rules, answers) * (scoring.SPRING_FACTOR if answers["spring"] == "yes" else 1),
        factors=raising.factors_of(landlord, doubles, raises, answers.get("open_hand") == "yes"),
    )


def _bomb_factor(rules: ClassicRules, answers: Answers) -> int:
    """A rocket is worth a bomb. With wild cards, of whatever rank, a rocket and a pure bomb are worth a hard one."""
    if not rules.wild:
        return int(wild.bomb_factor(BOMB, None) ** int(answers["bombs"]))
    soft, hard = (wild.bomb_factor(shape, 0) for shape in (SOFT_BOMB, BOMB))
    return int(soft ** int(answers["soft_bombs"]) * hard ** int(answers["hard_bombs"]))


TALLY: Final = Tally[ClassicRules](lambda rules: tuple(_questions(rules)), _settle)
