"""The answers of the table routes. These typed dicts describe them in the schema."""

from typing import Annotated, Any, NotRequired, TypeAlias, TypedDict

from accounts.common.api import NoNextPage, Time, one_of, with_description, with_schema
from engine.cards import Cards
from engine.game import LEVELS, Reveal
from engine.proof import Hex, Proof
from tables.models import Closure, Table
from tables.models.ruling import RulingKind
from tables.snapshot import NamedOccupant, Occupant

Rules: TypeAlias = Annotated[Any, with_schema("Rules"), with_description("How a deal is played and scored.")]
Options: TypeAlias = Annotated[Any, with_schema("Options"), with_description("The table options.")]
BotLevels: TypeAlias = list[Annotated[str, one_of(LEVELS)]]
TableStatus: TypeAlias = Annotated[str, one_of(Table.Status.values)]


class TakenSeat(NamedOccupant):
    ready: Annotated[bool, with_description("For the first deal. A bot always is.")]
    auto_play: Annotated[bool, with_description("A bot is playing for this person.")]
    left: Annotated[bool, with_description("They left during play, and may come back.")]


class WordedRemark(TypedDict):
    code: Annotated[str, with_description("Stable, but there are many. Show `text` for one that you do not know.")]
    facts: Annotated[dict[str, int | str | Cards], with_description("The figures, seats and cards behind the text.")]
    text: Annotated[str, with_description("For a person, in their language.")]


class HandOutcome(TypedDict):
    headline: Annotated[WordedRemark, with_description("Who won.")]
    items: Annotated[list[WordedRemark], with_description("How the scores came about, in reading order.")]
    scores: Annotated[list[int], with_description("By seat.")]
    roles: Annotated[
        list[Annotated[str, one_of(["landlord", "farmer"])] | None],
        with_description("By seat; null if there was no landlord."),
    ]
    counts: Annotated[bool, with_description("False for a redeal.")]


class TableEvent(TypedDict):
    name: Annotated[str, with_description("The name to show.")]
    url: Annotated[str, with_description("The path of its page.")]
    round: Annotated[int | None, with_description("From 1.")]
    rounds: Annotated[int | None, with_description("Null if their number is not known.")]
    round_ends_at: Annotated[Time | None, with_description("When the round's time limit runs out. Null without one.")]


class TableRuling(TypedDict):
    id: Annotated[int, with_description("A later ruling at the same table has a higher one.")]
    kind: Annotated[str, one_of([kind.value for kind in RulingKind]), with_description("What was ruled.")]
    text: Annotated[str, with_description("For a person, in their language.")]
    reason: Annotated[str, with_description("As the organiser typed it; it may be empty.")]


class NextDeal(TypedDict):
    deal_number: Annotated[int, with_description("That it will have.")]
    commitment: Annotated[Hex, with_description("The hash of its seed.")]
    takes_randomness: Annotated[bool, with_description("False for a duplicate deal.")]
    randomness: Annotated[Hex | None, with_description("What the caller has added.")]


class Fairness(TypedDict):
    commitment: Annotated[Hex | None, with_description("The hash of the present deal's seed.")]
    next: Annotated[NextDeal | None, with_description("Null where no deal can follow.")]


class Snapshot(TypedDict):
    """All that the caller may know of a table. Lists run by seat."""

    id: Annotated[str, with_description("The table's id.")]
    code: Annotated[str | None, with_description("The room code; null at an event's table, and once it has finished.")]
    status: Annotated[TableStatus, with_description("`waiting` until every seat is ready.")]
    paused: Annotated[bool, with_description("An organiser has stopped play, or maintenance has.")]
    maintenance: Annotated[bool, with_description("The next deal waits for the end of the site's maintenance.")]
    abandoned: Annotated[bool, with_description("It closed early.")]
    closure: Annotated[Annotated[str, one_of(Closure.values)] | None, with_description("Why it closed early.")]
    rulings: Annotated[
        list[TableRuling], with_description("The latest few, oldest first. A room's spectators get none.")
    ]
    withheld: Annotated[
        bool, with_description("The caller watches a duplicate deal that is not released: no view, no totals.")
    ]
    seat: Annotated[int | None, with_description("The caller's; null for a spectator.")]
    time_outs: Annotated[int, with_description("How often in a row the caller's time has run out.")]
    host: Annotated[int | None, with_description("The host's seat.")]
    version: Annotated[int, with_description("Only rises: ignore a snapshot with a lower one.")]
    turn_id: Annotated[
        str, with_description("Send it with an action. It stays the same while several seats answer at once.")
    ]
    deadline: Annotated[Time | None, with_description("Null between hands, in a pause, and where there is no clock.")]
    server_time: Annotated[Time, with_description("Count down from this, not from your own clock.")]
    clock: Annotated[int, with_description("Seconds for a turn; 0 in the daily, which has no clock.")]
    rules: Rules
    options: Options
    visibility: Annotated[str, one_of(Table.Visibility.values), with_description("Who may find the table.")]
    event: Annotated[TableEvent | None, with_description("The tournament or the daily that runs the table.")]
    hands: Annotated[int, with_description("How many are to be played.")]
    hand_number: Annotated[int, with_description("From 1; 0 before the first deal.")]
    deal_number: Annotated[int, with_description("Likewise, but it counts redeals.")]
    seats: Annotated[list[TakenSeat | None], with_description("Null for an empty one.")]
    kept_for: Annotated[
        list[str | None], with_description("The name of the player for whom a rematch keeps each empty seat.")
    ]
    removed_until: Annotated[Time | None, with_description("The host removed the caller, who may sit down again then.")]
    totals: Annotated[list[int], with_description("They include a hand once it is settled, a moment after it ends.")]
    view: Annotated[Annotated[Any, with_schema("View")] | None, with_description("Null before the first deal.")]
    outcome: Annotated[HandOutcome | None, with_description("Once the hand is over.")]
    reveal: Annotated[Reveal | None, with_description("Once the hand is released.")]
    next_deal_at: Annotated[Time | None, with_description("Only between hands.")]
    next_hand_ready: Annotated[list[int], with_description("The seats that have asked for the next hand at once.")]
    rematch: Annotated[
        str | None, with_description("The id of the follow-up table; null for an outsider to a private room.")
    ]
    rematch_waiting: Annotated[bool, with_description("Someone else is ready at that table, and it has not started.")]
    rated: Annotated[bool, with_description("Whether its hands change ratings.")]
    practice: Annotated[
        bool,
        with_description("One person against bots. They may ask for `expert-hint/`."),
    ]
    bot_levels: Annotated[BotLevels, with_description("The levels of bot that can play these rules.")]
    fairness: Annotated[Fairness, with_description("The commitments to this shuffle and the next.")]
    replay: Annotated[str | None, with_description("The page of the latest released hand.")]


class Record(TypedDict):
    """A released hand, as `dizhu replay` reads it."""

    format: Annotated[int, with_description("Of the record: 1.")]
    rules: Rules
    deal: Annotated[Any, with_schema("Deal"), with_description("The cards as they were dealt.")]
    actions: Annotated[
        list[Annotated[Any, with_schema("RecordedAction")]], with_description("In the order in which they were made.")
    ]
    scores: Annotated[list[int], with_description("By seat.")]
    counts: Annotated[bool, with_description("False for a redeal.")]
    voided: Annotated[bool, with_description("An organiser or a moderator has cancelled its scores.")]
    number: Annotated[int, with_description("The table's `hand_number`.")]
    players: Annotated[list[Occupant], with_description("By seat.")]
    dealt_at: Annotated[Time, with_description("When it was dealt.")]
    ended_at: Annotated[Time, with_description("When it ended.")]
    proof: NotRequired[Annotated[Proof, with_description("That the shuffle was fair.")]]


class Hints(TypedDict):
    actions: Annotated[list[Annotated[Any, with_schema("Action")]], with_description("Best first; none out of turn.")]


class Legal(TypedDict):
    actions: Annotated[
        list[Annotated[Any, with_schema("Action")]],
        with_description("Each once, in classic for each choice of ranks; none out of turn."),
    ]
    complete: Annotated[bool, with_description("False if the list was cut at 1,000.")]
    turn_id: Annotated[str, with_description("The turn that these are for.")]


class PlayReading(TypedDict):
    action: Annotated[Any, with_schema("Action"), with_description("What to send.")]
    move: Annotated[
        Annotated[Any, with_schema("ClassicMove")], with_description("The play, as the view would then show it.")
    ]


class Verdict(TypedDict):
    legal: Annotated[bool, with_description("Whether the action would be accepted now.")]
    code: Annotated[str | None, with_description("The error that the action would get.")]
    message: Annotated[str | None, with_description("Why not, for a person.")]
    confirm: Annotated[list[WordedRemark], with_description("To show before sending it, as for a throw.")]
    readings: Annotated[
        list[PlayReading], with_description("The useful legal ways to play these cards, strongest first.")
    ]


class ListedTable(TypedDict):
    id: Annotated[str, with_description("The table's id.")]
    title: Annotated[str, with_description("What is played there, for a person to read.")]
    status: Annotated[TableStatus, with_description("`waiting` until every seat is ready.")]
    rules: Rules
    options: Options
    hands: Annotated[int, with_description("How many are to be played.")]
    clock: Annotated[int, with_description("Seconds for a turn.")]
    seats: Annotated[list[NamedOccupant | None], with_description("By seat; null for an empty one.")]


class TableList(TypedDict):
    """Always one page."""

    results: Annotated[list[ListedTable], with_description("The tables.")]
    next: NoNextPage
