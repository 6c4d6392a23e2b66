"""The requests and responses of puzzles and open positions."""

from typing import Annotated, Final, Literal, TypedDict, get_args

from rest_framework import serializers

from accounts.common.api import RequestBody, one_of, with_schema
from accounts.common.api import with_description as about
from accounts.common.errors import MAX_TYPED_LENGTH
from engine.cards import pack_of
from engine.catalog import endgames, puzzles

_CARDS: Final = pack_of("3456789TJQKA2")
_MOST_MOVES: Final = 3 * len(_CARDS)  # each play may be followed by two passes


class PuzzleRequest(RequestBody):
    moves = serializers.ListField(
        child=serializers.ListField(child=serializers.ChoiceField(_CARDS), max_length=endgames.MOST_CARDS),
        max_length=_MOST_MOVES,
        default=list,
        help_text="The `moves` of the last answer, and then your new one. A move is its cards, and a pass has none.",
    )
    want = serializers.ChoiceField(
        get_args(puzzles.Want),
        default="reply",
        help_text="`reply` goes on until you have a choice, `hint` adds your best move, and `solution` ends the hand.",
    )


class EndgameRequest(PuzzleRequest):
    hands = serializers.ListField(
        child=serializers.CharField(max_length=MAX_TYPED_LENGTH),
        min_length=2,
        max_length=3,
        help_text="By seat, the cards by rank, such as `33TKX`.",
    )
    landlord = serializers.IntegerField(min_value=0, max_value=2, default=0, help_text="The landlord's seat.")
    turn = serializers.IntegerField(min_value=0, max_value=2, default=0, help_text="Your seat, which moves first.")
    to_beat = serializers.CharField(
        max_length=MAX_TYPED_LENGTH, allow_null=True, default=None, help_text="The play to beat, by rank. Null to lead."
    )
    passes = serializers.IntegerField(min_value=0, max_value=1, default=0, help_text="The passes on `to_beat` so far.")
    rocket_kickers = serializers.BooleanField(default=True, help_text="Whether both jokers may be kickers.")


class EndgamePosition(TypedDict):
    hands: Annotated[list[str], about("By seat, the cards by rank.")]
    landlord: Annotated[int, about("The landlord's seat.")]
    turn: Annotated[int, about("Your seat, which moves first.")]
    to_beat: Annotated[str | None, about("The play to beat, by rank. Null on the lead.")]
    passes: Annotated[int, about("The passes on `to_beat` so far.")]
    rocket_kickers: Annotated[bool, about("Whether both jokers may be kickers.")]


class EndgameMove(TypedDict):
    seat: Annotated[int, about("Whose it is.")]
    cards: Annotated[list[str], about("The body, then the kickers. A pass has none.")]
    shape: Annotated[Annotated[str, with_schema("ClassicShape")] | None, about("What they make. Null for a pass.")]
    stands_for: Annotated[list[str], about("Empty, as there are no wild cards.")]
    bomb: Annotated[str | None, about("Null, as there are no wild cards.")]


class EndgameFrame(TypedDict):
    turn: Annotated[int | None, about("The seat to move. Null once a hand is empty.")]
    hands: Annotated[list[list[str]], about("By seat, high to low. A position always gets the same suits.")]
    last_moves: Annotated[list[EndgameMove | None], about("By seat, its latest move in this round.")]
    to_beat: Annotated[EndgameMove | None, about("Null on the lead.")]
    playable: Annotated[list[str], about("On your turn, the cards that are part of some legal play.")]
    groups: Annotated[list[list[str]], about("On your turn, the bodies of the legal plays, without singles.")]


class PuzzleAttempt(TypedDict):
    """How your first try ended."""

    outcome: Annotated[Literal["solved", "missed", "hinted"], about("Asking for the solution is a miss.")]
    change: Annotated[int, about("What it did to your rating. It is 0 after a hint.")]
    rating: Annotated[int, about("Your puzzle rating now.")]


class EndgameAnswer(TypedDict):
    status: Annotated[
        Literal["winning", "losing", "won", "lost"], about("Of your side in the last frame, against the best play.")
    ]
    frames: Annotated[list[EndgameFrame], about("After the moves that you sent, and after each move that followed.")]
    moves: Annotated[list[list[str]], about("Every seat's moves, from the start to the last frame.")]
    hint: Annotated[EndgameMove | None, about("Your best move, if you asked for it.")]
    attempt: Annotated[PuzzleAttempt | None, about("Given to a user in a puzzle, unless this is a plain winning move.")]


class PuzzleTheme(TypedDict):
    code: Annotated[str, one_of(puzzles.THEMES), about("For `puzzles/next/`.")]
    name: Annotated[str, about("Translated.")]
    help: Annotated[str, about("One sentence on the idea.")]
    puzzles: Annotated[int, about("How many have it.")]


class Puzzle(TypedDict):
    id: Annotated[str, about("It never changes.")]
    url: Annotated[str, about("Its page.")]
    rating: Annotated[int, about("How hard it is, on the scale of players' puzzle ratings.")]
    grade: Annotated[str, about("The same in a word.")]
    themes: Annotated[list[PuzzleTheme], about("They give the idea away, so show them afterwards.")]
    attempt: Annotated[PuzzleAttempt | None, about("Null until your first try has ended.")]
    position: Annotated[EndgamePosition, about("As `dizhu solve` reads it.")]
    frame: Annotated[EndgameFrame, about("The position with real cards.")]


class PuzzleOverview(TypedDict):
    rating: Annotated[int, about("Your puzzle rating.")]
    counted: Annotated[int, about("Your first tries without a hint.")]
    solved: Annotated[int, about("How many of those won.")]
    puzzles: Annotated[int, about("How many the site has.")]
    themes: Annotated[list[PuzzleTheme], about("All of them.")]


class MissedWin(TypedDict):
    frame: Annotated[int, about("The replay's frame in which you faced it.")]
    position: Annotated[EndgamePosition, about("For `endgames/play/`. Your seat is renumbered as 0.")]
    url: Annotated[str, about("The page at which to try again.")]


class MissedWinReport(TypedDict):
    missed_win: Annotated[MissedWin | None, about("Null if none was found.")]
