"""Computer players. Each sees only its seat's view."""

from engine.classic.rules import ClassicRules
from engine.game import LEVELS


def levels(rules: ClassicRules) -> tuple[str, ...]:
    """The expert was trained on the rule sheet alone."""
    by_the_sheet = rules.bidding == "points" and rules.raises == "none" and not (rules.open_hand or rules.wild)
    return tuple(level for level in LEVELS if by_the_sheet or level != "expert")
