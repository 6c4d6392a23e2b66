"""Score sheets, and the requests that fill them in or change the seating."""

from typing import Annotated, Any, TypeAlias, TypedDict

from django.http import HttpRequest
from django.utils.translation import gettext as _
from rest_framework import serializers

from accounts.common.api import IdField, RequestBody, Time, UserJSON, one_of, with_description
from tables.models.table import MAX_HANDS
from tournaments.api.serializers.players import show_user
from tournaments.api.serializers.rulings import PlayerField
from tournaments.cards import wording
from tournaments.cards.selectors import Sheet, State

_MOST_USERS = 500

_Scores: TypeAlias = Annotated[dict[str, int], with_description("By user id.")]


def _scores_field(help_text: str, **options: Any) -> serializers.DictField:
    return serializers.DictField(child=serializers.IntegerField(), required=False, help_text=help_text, **options)


class _Reasoned(RequestBody):
    reason = serializers.CharField(default="", allow_blank=True, help_text="For the log, which every player can read.")


class _Scored(RequestBody):
    scores = _scores_field("The round's totals, by user id. They must add up to 0.")
    hands = serializers.ListField(
        child=serializers.DictField(child=serializers.CharField(max_length=32)),
        required=False,
        min_length=1,
        max_length=MAX_HANDS,
        help_text="Instead of `scores`: for each hand, the answers to the sheet's `questions`, by key.",
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("scores" in attrs) == ("hands" in attrs):
            raise serializers.ValidationError(_("Send either scores or hands."))
        return attrs


class ClearResultRequest(_Reasoned):
    table = serializers.CharField(help_text="The table's id.")
    replaces = _scores_field("The result that you last saw, or null. If it has changed, 409.", allow_null=True)


class ResultRequest(_Scored, ClearResultRequest):
    overrule = serializers.ListField(
        child=IdField(), default=list, max_length=100, help_text="The ids of the players' entries that you reject."
    )


class SheetEntryRequest(_Scored):
    phone = serializers.RegexField(
        r"^[A-Za-z0-9_-]{16,64}$", help_text="A random secret that this device keeps, such as a UUID."
    )
    user = IdField(help_text="Which of the table's players is speaking.")


class SwapRequest(_Reasoned):
    one = PlayerField(help_text="A player's user id.")
    other = PlayerField(help_text="The user id of the player whose place they take.")


class UndoRoundRequest(_Reasoned):
    round = serializers.IntegerField(source="number", default=None, help_text="If this is not the latest round, 409.")


class EnterPlayersRequest(RequestBody):
    users = serializers.ListField(child=PlayerField(), max_length=_MOST_USERS, help_text="Their user ids.")


class WalkInRequest(RequestBody):
    name = serializers.CharField(help_text="It becomes their display name.")
    note = serializers.CharField(default="", allow_blank=True, help_text="Needed if a member has the same name.")


class SheetsQuery(RequestBody):
    round = serializers.IntegerField(default=None, min_value=1, max_value=99, help_text="By default, the latest.")


class SheetChoice(TypedDict):
    value: Annotated[str, with_description("What to send. For `landlord`, a seat's number from 0.")]
    text: Annotated[str, with_description("What to show.")]


class SheetQuestion(TypedDict):
    key: Annotated[str, with_description("Its name in a hand.")]
    text: Annotated[str, with_description("What to show.")]
    choices: Annotated[list[SheetChoice], with_description("Every possible answer.")]
    default: Annotated[str | None, with_description("What is assumed if it is not answered.")]


class SheetHand(TypedDict):
    answers: Annotated[dict[str, str], with_description("By the question's key.")]
    scores: _Scores


class SheetEntry(TypedDict):
    id: Annotated[str, with_description("It changes when the scores do.")]
    user: Annotated[str, with_description("The id of the player who says that they handed it in.")]
    scores: _Scores
    made_at: Annotated[Time, with_description("When it was handed in.")]


class ScoreSheet(TypedDict):
    id: Annotated[str, with_description("The table's id.")]
    tournament: Annotated[str, with_description("The tournament's id.")]
    round: Annotated[int, with_description("From 1.")]
    number: Annotated[int, with_description("The table's number in its round, from 1.")]
    stake: Annotated[int, with_description("This round's. Totals must already include it.")]
    players: Annotated[list[UserJSON], with_description("By seat.")]
    state: Annotated[str, one_of(State), with_description("`disputed` while two sets of scores differ.")]
    open: Annotated[bool, with_description("Whether players may still hand in scores.")]
    scores: Annotated[dict[str, int] | None, with_description("The result that counts, by user id.")]
    hands: Annotated[list[SheetHand], with_description("Those behind the result, if it was entered hand by hand.")]
    entries: Annotated[list[SheetEntry], with_description("What players have handed in, unless it was overruled.")]
    questions: Annotated[list[SheetQuestion], with_description("What to ask about each hand.")]
    key: Annotated[str, with_description("The secret for `sheets/KEY/`. Give it only to this table's players.")]
    url: Annotated[str, with_description("The page that the printed QR code opens.")]


def show_sheet(request: HttpRequest, sheet: Sheet) -> ScoreSheet:
    table, user_ids = sheet.table, [str(player.user.pk) for player in sheet.players]

    def by_user(scores: list[int]) -> dict[str, int]:
        return dict(zip(user_ids, scores, strict=True))

    return {
        "id": table.public_id,
        "tournament": sheet.tournament.id,
        "round": table.round.number,
        "number": table.number,
        "stake": table.round.stake,
        "players": [show_user(player.user) for player in sheet.players],
        "state": sheet.state,
        "open": sheet.is_open,
        "scores": by_user(table.scores) if table.scores else None,
        "hands": [
            {"answers": {key: str(told) for key, told in hand["answers"].items()}, "scores": by_user(hand["scores"])}
            for hand in (sheet.hands_behind(table.scores) if table.scores else [])
        ],
        "entries": [
            {
                "id": str(each.pk),
                "user": user_ids[each.seat or 0],
                "scores": by_user(each.scores),
                "made_at": each.made_at,
            }
            for each in sheet.handed_in
        ],
        "questions": _show_questions(sheet),
        "key": sheet.key,
        "url": request.build_absolute_uri(sheet.path),
    }


def _show_questions(sheet: Sheet) -> list[SheetQuestion]:
    names = sheet.names
    return [
        {
            "key": asked.key,
            "text": wording.question_text(asked, names),
            "choices": [
                {"value": str(each), "text": wording.answer_text(asked, each, names)} for each in asked.choices
            ],
            "default": None if asked.default is None else str(asked.default),
        }
        for asked in sheet.questions
    ]
