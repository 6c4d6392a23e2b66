"""The interface that every game implements. Code outside the engine uses a game only through this interface."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from math import prod
from random import Random
from typing import Annotated, Any, Final, Generic, TypeVar, get_args, get_type_hints

from msgspec import Meta, Struct

from engine.cards import Cards
from engine.deal import Deal
from engine.tally import Tally

LEVELS: Final = ("easy", "normal", "expert")
MOST_LEGAL: Final = 1000


class Rules(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, tag_field="game"):
    """The options that decide how a deal is played and scored. A subclass's tag is the game's name."""

    stake: Annotated[int, Meta(ge=1, le=100)] = 1


class TableOptions(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The options of a table that are not stored in a hand's record, such as who bids first."""


class Action(Struct, frozen=True, tag_field="type"):
    """What a seat does. A subclass's tag is the action's `type` in a record, and any cards are in `cards`."""


class Factor(Struct, frozen=True):
    code: Annotated[str, Meta(description="What it is for, such as `stake`, `bid` or `bombs`.")]
    value: Annotated[int, Meta(description="What it multiplies by.")]


class AtStake(Struct, frozen=True):
    """What `seat` stands to win or lose. `points` is the product of the items."""

    points: Annotated[int, Meta(description="In classic, if the hand ended now; in Chuxiong, if the bid is made.")]
    seat: Annotated[int | None, Meta(description="The viewer's; for a spectator the landlord's, once there is one.")]
    items: Annotated[tuple[Factor, ...], Meta(description="The stake, and then each factor that is not 1.")]

    @classmethod
    def of(cls, seat: int | None, stake: int, factors: Mapping[str, int]) -> "AtStake":
        """The stake, and those factors that change it."""
        items = [Factor(code, value) for code, value in factors.items() if value != 1]
        return cls(stake * prod(factors.values()), seat, (Factor("stake", stake), *items))


class View(Struct, frozen=True, kw_only=True, tag_field="game"):
    """All that a player, a spectator or a bot is told. It is built field by field, not by erasing secrets.

    A subclass's tag is the game's name, and its `phase` is a `Literal`. Only `for_screen` fills in `at_stake`.
    """

    phase: str
    turn: Annotated[tuple[int, ...], Meta(description="The seats that may act now; none once the hand is over.")]
    seat: Annotated[int | None, Meta(description="Whose view this is; null for a spectator.")]
    hand: Annotated[Cards, Meta(description="That seat's cards, in the order to show; none for a spectator.")]
    counts: Annotated[tuple[int, ...], Meta(description="By seat, how many cards it holds.")]
    landlord: Annotated[int | None, Meta(description="The landlord's seat, once the bidding is over.")]
    at_stake: Annotated[AtStake | None, Meta(description="What the seat stands to win or lose.")] = None


class Reading(Struct, frozen=True):
    """One way to play the chosen cards."""

    action: Action
    move: Struct  # the play as the view would then show it


class Remark(Struct, frozen=True):
    """A line of a score or of a commentary, as a stable code and the facts that its wording needs."""

    code: str
    facts: Mapping[str, int | str | Cards] = {}


class Outcome(Struct, frozen=True, kw_only=True):
    """How a deal ended. It contains no card, so it may be shown while the hand's cards are still secret."""

    headline: Remark
    items: tuple[Remark, ...]  # how the scores came about, in reading order
    scores: tuple[int, ...]
    roles: tuple[str | None, ...]  # "landlord" or "farmer"; None where no landlord was found
    statistics: tuple[Mapping[str, int], ...]  # by seat, for profiles
    counts: bool  # False for a redeal, which is not one of a table's hands


class Reveal(Struct, frozen=True):
    """The cards that were hidden, to show once the hand is released."""

    hands: Annotated[tuple[Cards, ...], Meta(description="By seat, the cards that it still holds.")]
    piles: Annotated[
        Mapping[str, Cards], Meta(description="The `kitty`, and any other cards set aside, such as `buried`.")
    ]


class Estimate(Struct, frozen=True):
    """A seat's expected result after one of its actions, if it then plays like the expert."""

    chance: float  # that its side wins, from 0 to 1
    score: float  # in stakes


class Appraisal(Struct, frozen=True, kw_only=True):
    """The coach's opinion of one decision, from the view alone. If the expert agrees, the two estimates are equal."""

    best: Action  # the expert's choice
    after_best: Estimate
    after_played: Estimate


class Preset(Struct, frozen=True):
    """A named set of changes to the default rules and table options."""

    rules: Mapping[str, object] = {}
    options: Mapping[str, object] = {}
    signature: Mapping[str, object] = {}  # a table with these rules is named after the preset, whatever its others
    tournament_rules: Mapping[str, object] = {}  # where a tournament's defaults differ from `rules`


RulesT = TypeVar("RulesT", bound=Rules)
OptionsT = TypeVar("OptionsT", bound=TableOptions)
DealT = TypeVar("DealT", bound=Deal)
StateT = TypeVar("StateT")
ActionT = TypeVar("ActionT", bound=Action)
ViewT = TypeVar("ViewT", bound=View)


@dataclass(frozen=True, kw_only=True)
class Game(Generic[RulesT, OptionsT, DealT, StateT, ActionT, ViewT]):
    """A game's types and pure functions. Each game's `__init__.py` creates one, and `engine.catalog` lists it."""

    name: str

    rules_type: type[RulesT]
    options_type: type[OptionsT]
    deal_type: type[DealT]
    view_type: type[ViewT]
    action_type: object
    """The union of the game's `Action` classes."""

    variant_option: str
    """The one rule that players choose first, and by which tables are listed. Its type is a `Literal`."""
    first_option: str | None = None
    """The name of the table option that decides who bids first, if there is one. Tournaments ignore it."""
    presets: Mapping[str, Preset]
    """The first is the default."""
    tournament_rules: Mapping[str, object]
    """Where a tournament's defaults differ from the game's."""
    practice_options: Mapping[str, object] = field(default_factory=dict)
    """Where the table options of a game against bots differ from the preset's."""

    seats: Callable[[RulesT], int]
    opening_first: Callable[[RulesT, OptionsT, int, bytes], int]
    """(rules, options, the host's seat, seed): who bids first in the table's first deal."""
    next_first: Callable[[OptionsT, StateT], int]
    """Who bids first after this finished deal."""
    deal: Callable[[RulesT, bytes, int], DealT]
    """(rules, seed, first): the same seed always gives the same deal."""
    start: Callable[[RulesT, DealT], StateT]
    """Raises `Malformed` for a deal that these rules could not have made."""

    turn: Callable[[StateT], tuple[int, ...]]
    """The seats that may act, ascending; none once the deal is over."""
    apply: Callable[[StateT, int, ActionT], StateT]
    """The state after a seat's action. Raises `IllegalAction`."""
    remarks: Callable[[StateT, StateT], Sequence[Remark]]
    """(before, after): a replay's commentary on the action between the two states. It may name any card."""
    outcome: Callable[[StateT], Outcome | None]
    """None until the deal is over."""
    reveal: Callable[[StateT], Reveal]
    summary: Callable[[StateT], Mapping[str, object]]
    """`phase`, `landlord` and whatever else `dizhu replay --json` reports for this game."""
    question: Callable[[StateT], str | None] = lambda _state: None
    """What the seat to act is asked, where the phase does not say it: a pass may mean 不叫 or 不抢."""
    tally: Tally[RulesT] | None = None
    """Scores a hand that was played with real cards. Without it, a table can only hand in a round's totals."""

    view: Callable[[StateT, int | None], ViewT]
    """What a seat, or with None a spectator, may know, with the whole public history."""
    for_screen: Callable[[ViewT, OptionsT], ViewT]
    """The view that a client is sent: a shorter history, plus fields such as `playable`, so that it needs no rules."""
    history: Callable[[StateT], Mapping[str, object]] = lambda _state: {}
    """The fields that a program gets on top of `for_screen`: the whole public history, the same for every seat."""
    preview: Callable[[ViewT, ActionT], Sequence[Remark]]
    """Checks an action from the view alone. Raises `IllegalAction`, or returns what the player should confirm."""
    readings: Callable[[ViewT, ActionT], Sequence[Reading]] = lambda _view, _action: ()
    """The useful legal ways to play the action's cards, strongest first. Only wild cards give more than one."""
    hints: Callable[[ViewT], Sequence[ActionT]]
    """Legal actions, best first; none when it is not this seat's turn."""
    legal: Callable[[ViewT], Iterable[ActionT]]
    """Every legal action, once each; none when it is not this seat's turn. It is lazy, as there may be thousands."""
    default_action: Callable[[ViewT], ActionT]
    """The cautious move made for a seat whose time is up."""
    bots: Mapping[str, Callable[[ViewT, Random], ActionT]]
    """One for each of `LEVELS`. The same view and the same random numbers give the same action."""
    quick_expert: Callable[[ViewT, Random], ActionT] | None = None
    """The expert without its search, for a server that is busy. A game without it always uses the whole expert."""
    warm_up: Callable[[], None] = lambda: None
    """Loads and compiles the expert in advance, so that its first move is not slow."""
    appraise: Callable[[ViewT, ActionT, Random], Appraisal] | None = None
    """(view, the action taken, random numbers): the coach's opinion, in any phase. A game without it has no coach."""
    is_forced: Callable[[ViewT, ActionT], bool] = lambda _view, _action: False
    """(view, the action taken): whether it was the only legal one. The coach does not count it as a decision."""
    suits_matter: bool = True
    """If not, two actions whose cards differ only in their suits are the same decision."""
    lesson: DealT | None = None
    """Cards chosen to teach the default rules to a newcomer in seat 0. A game without them has no guided hand."""
    preset_lessons: Mapping[str, DealT] = field(default_factory=dict)
    """Likewise, for the presets that have a guided hand of their own. Each of them has a `signature`."""

    def list_legal(self, view: ViewT) -> tuple[list[ActionT], bool]:
        """At most `MOST_LEGAL` legal actions, and whether those are all."""
        actions = list(islice(self.legal(view), MOST_LEGAL + 1))
        return actions[:MOST_LEGAL], len(actions) <= MOST_LEGAL

    def lesson_for(self, rules: RulesT) -> DealT | None:
        for name, deal in self.preset_lessons.items():
            if all(getattr(rules, rule) == value for rule, value in self.presets[name].signature.items()):
                return deal
        return self.lesson

    @property
    def variants(self) -> tuple[object, ...]:
        """The values of `variant_option`."""
        return get_args(get_type_hints(self.rules_type)[self.variant_option])


AnyGame = Game[Any, Any, Any, Any, Any, Any]
