"""The response types of the coach's routes."""

from typing import Annotated, Literal, TypedDict

from accounts.common.api import with_description
from tables.replays.api.serializers import GameAction


class JudgedAction(TypedDict):
    action: Annotated[GameAction, with_description("As in the record.")]
    text: Annotated[str, with_description("The action in words.")]
    chance: Annotated[
        float, with_description("That the seat's side then wins, from 0 to 1, with expert play from there on.")
    ]
    score: Annotated[float, with_description("What the seat can then expect, in stakes.")]


class ReviewedDecision(TypedDict):
    frame: Annotated[
        int, with_description("The replay's frame in which it was faced, and its index in the record's actions.")
    ]
    played: Annotated[JudgedAction, with_description("The seat's own choice.")]
    best: Annotated[JudgedAction, with_description("The expert's choice.")]
    cost: Annotated[float, with_description("The expected score given up, in stakes.")]
    costly: Annotated[bool, with_description("One of the few that cost most.")]


class HandReview(TypedDict):
    status: Annotated[
        Literal["none", "queued", "done", "failed"],
        with_description("`none` until you ask for one. While it is `queued`, ask again."),
    ]
    seat: Annotated[int, with_description("Whose decisions these are.")]
    decisions: Annotated[
        list[ReviewedDecision],
        with_description("Empty until the review is done. Auto-play's, time-outs' and forced moves are left out."),
    ]


class ExpertHint(TypedDict):
    status: Annotated[Literal["thinking", "ready"], with_description("While it is `thinking`, ask again.")]
    turn_id: Annotated[str, with_description("The turn that it is for.")]
    action: Annotated[GameAction | None, with_description("The expert's choice, once it is `ready`.")]
    text: Annotated[str | None, with_description("That action in words.")]
