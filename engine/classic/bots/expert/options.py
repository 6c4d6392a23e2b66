"""What each phase of the expert answers with."""

from typing import NamedTuple

from engine.classic.actions import ClassicAction
from engine.game import Estimate


class Option(NamedTuple):
    action: ClassicAction
    estimate: Estimate


class Verdict(NamedTuple):
    best: Option
    played: Estimate
    """After the action that was asked about; without one, after the best."""
