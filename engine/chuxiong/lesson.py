"""The cards of the guided first hand, whose notes are in tables/static/tables/games/chuxiong/lesson.js."""

from typing import Final

from engine.deal import Deal

# The learner gets a pair, a tractor in hearts and diamonds to bury and ruff. If they pass, the next seat bids.
_HANDS: Final = (
    "D X 2s 2h As As Js Ah Ah Kh Kh Ac Qc Jc Qd Jd",
    "D X 2c 2c Ks Ks Js Jh Jh Th Th Kc Jc Tc Ad Kd",
    "2s 2h 2d Qs Ts Ts Qh Ac Kc Qc Tc Ad Kd Qd Td Td",
)
LESSON: Final = Deal(tuple(tuple(hand.split()) for hand in _HANDS), kitty=("2d", "Qs", "Qh", "Jd"), first=0)
