from typing import Annotated, Any, Literal, TypedDict

from rest_framework import serializers

from accounts.common.api import IdField, RequestBody, with_description, with_schema
from tables.chat import selectors
from tables.chat.models import MAX_REQUEST_ID, Line
from tables.chat.selectors import Place
from tables.chat.services import MAX_LENGTH
from tables.chat.wording import EMOJI, PHRASES, PRESETS


class SayRequest(RequestBody):
    id = serializers.CharField(
        source="request_id", max_length=MAX_REQUEST_ID, required=False, help_text="The client’s, to make a retry safe."
    )
    preset = serializers.CharField(required=False, help_text="The code of a phrase or an emoji; or send `text`.")
    text = serializers.CharField(
        required=False, allow_blank=True, trim_whitespace=False, help_text="Typed text, where `terms/` allows it."
    )


class ChatHistoryQuery(RequestBody):
    after = IdField(required=False, help_text="Only lines later than this one, oldest first.")


class ChatMuteRequest(RequestBody):
    on = serializers.BooleanField(default=True, help_text="True to stop hearing this chat.")


class ChatEntryRequest(RequestBody):
    code = serializers.CharField(max_length=32, help_text="The room’s.")


class ChatLineSerializer(serializers.Serializer[Any]):
    """One chat message."""

    id = serializers.CharField(help_text="For `?after=`.")
    user = serializers.CharField(help_text="The speaker’s id.")
    name = serializers.CharField(help_text="Their display name.")
    seat = serializers.IntegerField(allow_null=True, help_text="Null for a spectator, and in a lobby.")
    preset = serializers.CharField(allow_null=True, help_text="The code of a phrase or an emoji; null for typed text.")
    is_emoji = serializers.BooleanField(help_text="Whether the preset is an emoji.")
    text = serializers.CharField(help_text="Plain text; a phrase comes in the reader’s language.")
    said_at = serializers.DateTimeField(help_text="When it was said.")


class ChatMessage(TypedDict):
    """Somebody has spoken at the table."""

    type: Literal["chat"]
    line: Annotated[dict[str, Any], with_schema("ChatLine"), with_description("What they said.")]


class ChatPresetSerializer(serializers.Serializer[Any]):
    code = serializers.CharField(help_text="What to send as `preset`.")
    text = serializers.CharField(help_text="What to show.")


class ChatTermsSerializer(serializers.Serializer[Any]):
    """What the caller may say in a chat, and what they have muted."""

    may_speak = serializers.BooleanField(help_text="Whether you may send presets.")
    may_type = serializers.BooleanField(help_text="Whether you may send typed text too.")
    notice = serializers.CharField(allow_null=True, help_text="Why not, for a person to read.")
    needs_code = serializers.BooleanField(help_text="Whether the room’s code, sent to `enter/`, would open this chat.")
    room_code = serializers.CharField(
        allow_null=True, help_text="A private room’s, to give to a friend who comes late."
    )
    max_length = serializers.IntegerField(help_text="Of typed text, in characters.")
    phrases = ChatPresetSerializer(many=True, help_text="The preset phrases.")
    emoji = ChatPresetSerializer(many=True, help_text="The preset emoji.")
    muted_here = serializers.BooleanField(help_text="You have muted this table.")
    muted_everywhere = serializers.BooleanField(help_text="You have muted every table.")


class ChatMuteSerializer(serializers.Serializer[Any]):
    on = serializers.BooleanField(help_text="Whether you have muted it.")


def show_line(line: Line) -> dict[str, Any]:
    """Builds a `ChatLineSerializer`'s data by hand, which is faster when a line goes to many sockets."""
    return {
        "id": str(line.pk),
        "user": str(line.author_id),
        "name": line.author.display_name,
        "seat": line.seat,
        "preset": line.preset or None,
        "is_emoji": line.preset in EMOJI,
        "text": line.text or str(PRESETS.get(line.preset, "…")),  # the preset may no longer exist
        "said_at": line.said_at,
    }


def show_terms(place: Place) -> dict[str, Any]:
    """Builds a `ChatTermsSerializer`'s data."""
    refusal_to_send = place.refusal_to_send()
    refusal = refusal_to_send or place.refusal_to_type()
    return {
        "may_speak": refusal_to_send is None,
        "may_type": refusal is None,
        "notice": refusal.message if refusal else None,
        "needs_code": place.is_outsider and place.room_code is not None,
        "room_code": None if place.is_outsider else place.room_code,
        "max_length": MAX_LENGTH,
        "phrases": [{"code": code, "text": text} for code, text in PHRASES.items()],
        "emoji": [{"code": code, "text": text} for code, text in EMOJI.items()],
        "muted_here": place.table_id is not None and selectors.has_muted(place.user, place.table_id),
        "muted_everywhere": selectors.has_muted(place.user, None),
    }
