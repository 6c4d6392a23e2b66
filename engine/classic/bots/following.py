"""Choosing an answer to a play, or a pass."""

from engine.classic.bots.position import P, Position
from engine.classic.hints import last_play
from engine.classic.shapes import Combo


def follow(position: Position, to_beat: Combo) -> Combo | None:
    view = position.view
    assert view.to_beat is not None
    on_partner = view.to_beat.seat == position.partner
    answers = [
        answer
        for answer in position.planner.answers(position.hand, to_beat, rocket_kickers=view.rules.rocket_kickers)
        if not (on_partner and answer.is_bomb)
    ]
    if not answers:
        return None
    if (way_out := last_play(view)) in answers:
        return way_out
    winning = {answer: position.stands(answer) * position.run_out(position.after(answer)) for answer in answers}
    surest = max(answers, key=winning.__getitem__)
    if winning[surest] >= P["sure"]:
        return surest
    if on_partner:
        return _over_partner(position, to_beat, answers)
    return _over_opponent(position, to_beat, answers, view.to_beat.seat)


def _over_partner(position: Position, to_beat: Combo, answers: list[Combo]) -> Combo | None:
    landlord_is_next = position.next_seat != position.partner
    if landlord_is_next and position.loses_at_once(to_beat) > 0.2:
        safest = min(answers, key=position.loses_at_once)
        return safest if position.loses_at_once(safest) < position.loses_at_once(to_beat) else None
    if position.view.counts[position.partner] <= P["pout"] and not landlord_is_next:
        return None

    def gain(a: Combo) -> float:
        g = position.plan.cost - position.after(a).cost - P["out"] * position.loses_at_once(a)
        if landlord_is_next:
            return (
                g
                + P["guard"] * (position.planner.price(to_beat) - position.planner.price(a))
                - P["overland"]
                - P["ostand"] * position.stands(to_beat)
            )
        return g - P["over"]

    best = max(answers, key=gain)
    return best if gain(best) > 0 else None


def _over_opponent(position: Position, to_beat: Combo, answers: list[Combo], owner: int) -> Combo | None:
    left = position.view.counts[owner]
    last_chance = position.next_seat == owner

    def gain(a: Combo) -> float:
        g = position.plan.cost - position.after(a).cost + P["lead"] * position.stands(a)
        g += (
            P["eagerl" if position.partner is None else "eager"]
            + P["press"] / left
            + P["third"] * (last_chance and position.partner is not None)
        )
        return g - P["out"] * position.loses_at_once(a) - P["bombres"] * a.is_bomb * max(0, position.after(a).cost)

    best = max(answers, key=gain)
    return best if gain(best) > 0 else None
