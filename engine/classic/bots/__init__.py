"""Computer players. Each sees only its seat's view."""

from engine.classic.rules import ClassicRules
from engine.game import LEVELS


def levels(rules: ClassicRules) -> tuple[str, ...]:
    return LEVELS
