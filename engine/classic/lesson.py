"""The cards of the guided first hand, whose notes are in tables/static/tables/games/classic/lesson.js."""

from typing import Final

from engine.classic.dealing import ClassicDeal

# The learner gets a chain, a trio, a pair, a bomb and the rocket. If they pass, the next seat bids.
_HANDS: Final = (
    "D X 2s Ks Kh Kc Kd Js Jh 9c 8s 8h 8d 6d 5c 4h 3s",
    "2h 2c 2d As Ad Qh Qd Th Tc 8c 7c 6s 6c 5h 4d 3c 3d",
    "Ac Qs Qc Jc Jd Ts Td 9s 9h 9d 7h 7d 6h 5s 5d 4s 3h",
)
LESSON: Final = ClassicDeal(tuple(tuple(hand.split()) for hand in _HANDS), kitty=("Ah", "7s", "4c"), first=0)
