"""What the routes of tables answer."""

from typing import Annotated, Any, NotRequired, TypeAlias, TypedDict

from accounts.site.shapes import Time, described_as, meaning, one_of
from engine.cards import Cards
from engine.game import Reveal
from engine.proof import Hex, Proof
from tables.models import Closure, Table
from tables.rulings import Kind

Rules: TypeAlias = Annotated[Any, described_as("Rules")]
Options: TypeAlias = Annotated[Any, described_as("Options")]
TableStatus: TypeAlias = Annotated[str, one_of(Table.Status.values)]


class Occupant(TypedDict):
    user: Annotated[str | None, meaning("An account's id; null for one of the site's bots.")]
    bot: Annotated[str | None, meaning("The level of one of the site's bots.")]


class NamedOccupant(Occupant):
    name: str
    is_bot: Annotated[bool, meaning("The account is marked as somebody's program.")]


class TakenSeat(NamedOccupant):
    ready: bool
    auto_play: bool
    left: bool


class WordedRemark(TypedDict):
    code: str
    facts: dict[str, int | str | Cards]
    text: str


class HandOutcome(TypedDict):
    headline: WordedRemark
    items: Annotated[list[WordedRemark], meaning("How the scores came about, in reading order.")]
    scores: list[int]
    roles: list[Annotated[str, one_of(["landlord", "farmer"])] | None]
    counts: Annotated[bool, meaning("False for a redeal.")]


class TableEvent(TypedDict):
    name: str
    url: str
    round: Annotated[int | None, meaning("From 1.")]
    rounds: Annotated[int | None, meaning("Null if their number is not known.")]


class TableRuling(TypedDict):
    id: Annotated[int, meaning("A later ruling at the same table has a higher one.")]
    kind: Annotated[str, one_of([kind.value for kind in Kind])]
    text: str
    reason: Annotated[str, meaning("As the organiser typed it; it may be empty.")]


class NextDeal(TypedDict):
    deal_number: int
    commitment: Hex
    takes_randomness: Annotated[bool, meaning("False for a duplicate deal.")]
    randomness: Annotated[Hex | None, meaning("What the caller has added.")]


class Fairness(TypedDict):
    commitment: Annotated[Hex | None, meaning("The hash of the present deal's seed.")]
    next: Annotated[NextDeal | None, meaning("Null where no deal can follow.")]


class Snapshot(TypedDict):
    """All that the caller may know of a table. Lists run by seat."""

    id: str
    code: Annotated[str | None, meaning("The room code; null at an event's table, and once it has finished.")]
    status: TableStatus
    paused: Annotated[bool, meaning("An organiser has stopped play, or maintenance has.")]
    maintenance: Annotated[bool, meaning("The next deal waits for the end of the site's maintenance.")]
    abandoned: Annotated[bool, meaning("It closed early.")]
    closure: Annotated[Annotated[str, one_of(Closure.values)] | None, meaning("Why it closed early.")]
    rulings: Annotated[list[TableRuling], meaning("The latest few, oldest first. A room's spectators get none.")]
    withheld: Annotated[bool, meaning("The caller watches a duplicate deal that is not released: no view, no totals.")]
    seat: Annotated[int | None, meaning("The caller's; null for a spectator.")]
    time_outs: Annotated[int, meaning("How often in a row the caller's time has run out.")]
    host: Annotated[int | None, meaning("The host's seat.")]
    version: Annotated[int, meaning("Only rises: ignore a snapshot with a lower one.")]
    turn_id: Annotated[str, meaning("Send it with an action. It stays the same while several seats answer at once.")]
    deadline: Time | None
    server_time: Time
    clock: Annotated[int, meaning("Seconds for a turn.")]
    rules: Rules
    options: Options
    visibility: Annotated[str, one_of(Table.Visibility.values)]
    event: Annotated[TableEvent | None, meaning("The tournament that runs the table.")]
    hands: int
    hand_number: Annotated[int, meaning("From 1; 0 before the first deal.")]
    deal_number: Annotated[int, meaning("Likewise, but it counts redeals.")]
    seats: list[TakenSeat | None]
    kept_for: Annotated[list[str | None], meaning("The name of the player for whom a rematch keeps each empty seat.")]
    removed_until: Annotated[Time | None, meaning("The host removed the caller, who may sit down again then.")]
    totals: Annotated[list[int], meaning("They include a hand once it is settled, a moment after it ends.")]
    view: Annotated[dict[str, Any], described_as("View")] | None
    outcome: Annotated[HandOutcome | None, meaning("Once the hand is over.")]
    reveal: Annotated[Reveal | None, meaning("Once the hand is released.")]
    next_deal_at: Time | None
    rematch: Annotated[str | None, meaning("The id of the follow-up table; null for a stranger to a private room.")]
    rematch_waiting: Annotated[bool, meaning("Someone else is ready at that table, and it has not started.")]
    rated: bool
    practice: Annotated[bool, meaning("One person against bots, who may ask for `expert-hint/`.")]
    fairness: Fairness
    replay: Annotated[str | None, meaning("The page of the latest released hand.")]


class Record(TypedDict):
    """A released hand, as `dizhu replay` reads it."""

    format: int
    rules: Rules
    deal: Annotated[Any, described_as("Deal")]
    actions: list[Annotated[Any, described_as("RecordedAction")]]
    scores: list[int]
    counts: Annotated[bool, meaning("False for a redeal.")]
    voided: bool
    number: int
    players: list[Occupant]
    dealt_at: Time
    ended_at: Time
    proof: NotRequired[Proof]


class Hints(TypedDict):
    actions: Annotated[list[Annotated[Any, described_as("Action")]], meaning("Best first; none out of turn.")]


class Verdict(TypedDict):
    legal: bool
    code: Annotated[str | None, meaning("The error that the action would get.")]
    message: str | None
    confirm: Annotated[list[WordedRemark], meaning("To show before sending it, as for a throw.")]


class ListedTable(TypedDict):
    id: str
    title: str
    status: TableStatus
    rules: Rules
    options: Options
    hands: int
    clock: int
    seats: list[NamedOccupant | None]


class TableList(TypedDict):
    """Always one page."""

    results: list[ListedTable]
    next: None
