"""Choosing a lead."""

from engine.classic.bots.position import P, Position
from engine.classic.hints import last_play
from engine.classic.shapes import PAIR, SINGLE, Combo


def lead(position: Position) -> Combo:
    return last_play(position.view) or _running_out(position) or _feeding_partner(position) or _shedding(position)


def _running_out(position: Position) -> Combo | None:
    """With at most one play that is likely to be beaten, cash the others first."""
    if position.run_out(position.plan) < P["sure"]:
        return None
    _, *winners = sorted(position.plan.plays, key=position.stands)
    return min(winners, key=lambda combo: (combo.is_bomb, -len(combo.ranks)), default=None)


def _feeding_partner(position: Position) -> Combo | None:
    """The lowest single for a partner on one card, or a low pair for one on two, unless the landlord goes out first."""
    if position.partner is None:
        return None
    left = position.view.counts[position.partner]
    lowest = next(rank for rank, count in enumerate(position.hand) if count)
    if left == 1:
        feed = Combo(SINGLE, lowest)
    elif left == 2 and P["feed2"] > 0.5:
        feed = next((part for part in position.plan.parts if part.shape is PAIR and part.low < 7), None)
    else:
        return None
    if feed is None or (position.partner != position.next_seat and position.loses_at_once(feed)):
        return None
    return feed


def _shedding(position: Position) -> Combo:
    """The play of the plan that is hardest to be rid of without the lead."""
    plays = [play for play in position.plan.plays if not play.is_bomb] or list(position.plan.plays)
    if all(position.loses_at_once(play) > 0.2 for play in plays):
        plays += [Combo(SINGLE, play.low) for play in plays if play.shape is PAIR]

    def appeal(combo: Combo) -> float:
        back = max(
            (position.stands(o) for o in position.plan.plays if o.matches(combo) and o.low > combo.low), default=0
        )
        return (
            -combo.low
            + P["ln"] * len(combo.ranks)
            + P["back"] * back
            + P["pr"] * (combo.shape is PAIR)
            + P["tr"] * (combo.shape.width == 3)
            - P["lout"] * position.loses_at_once(combo)
            + P["lstand"] * position.stands(combo)
            + P["lprice"] * position.planner.price(combo)
        )

    if all(play.shape is SINGLE for play in plays) and any(map(position.loses_at_once, plays)):
        return max(plays, key=lambda play: play.low)
    return max(plays, key=appeal)
