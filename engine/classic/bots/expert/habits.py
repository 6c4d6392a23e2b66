"""What the expert assumes of other seats before the play: the stronger the cards, the likelier a bold choice.

The curves are rough logistic fits to games between `normal` bots and experts.
"""

from typing import Final, NamedTuple

from engine.classic.bots.expert.network import Array, sigmoid


class Habit(NamedTuple):
    slope: float
    threshold: float  # the strength at which the seat says yes half of the time

    def chance(self, strength: Array) -> Array:
        return sigmoid(self.slope * (strength - self.threshold))


# In the auction, a seat's strength is its log-odds of winning as landlord, judged from its own hand.
BIDS_AT_LEAST: Final = {1: Habit(3.2, -0.25), 2: Habit(3.2, 0.15), 3: Habit(3.2, 0.55)}
CALLS: Final = Habit(3.3, -0.2)
ROBS: Final = Habit(3.1, 0.55)

# After the auction, its strength also counts the wild cards, and the kitty if it has been shown.
FARMER_DOUBLES: Final = Habit(2.5, 0.85)
LANDLORD_REDOUBLES: Final = Habit(2.3, 1.1)
FARMER_RAISES: Final = Habit(2.3, 1.0)
LANDLORD_RAISES: Final = Habit(2.2, 0.95)
LANDLORD_SHOWS: Final = Habit(1.5, 2.7)
MEAN_RAISE: Final = 3.3
"""Of those who raise, most say 4 and the rest 2."""
