from rest_framework import serializers

from accounts.api.serializers import UserSerializer
from accounts.common.api import Body
from accounts.common.errors import MAX_TYPED_LENGTH


class MeSerializer(UserSerializer):
    tables = serializers.ListField(
        child=serializers.CharField(), read_only=True, help_text="The unfinished tables that you sit at."
    )

    class Meta(UserSerializer.Meta):
        fields = [*UserSerializer.Meta.fields, "tables"]


class AccountDeletionRequest(Body):
    current_password = serializers.CharField(
        max_length=MAX_TYPED_LENGTH, trim_whitespace=False, allow_blank=True, default="", help_text="A guest has none."
    )


def _rows(help_text: str) -> serializers.ListField:
    return serializers.ListField(child=serializers.DictField(), help_text=help_text)


class AccountExportSerializer(serializers.Serializer[None]):
    """Other sections, such as ratings and chat, stand beside these."""

    exported_at = serializers.DateTimeField()
    profile = UserSerializer()
    devices = _rows("Those that hold a token.")
    clubs = _rows("Memberships.")
    club_applications = _rows("Those not yet answered.")
    club_announcements = _rows("Those that you wrote.")
    club_rosters = _rows("The row that your account was made from, if any.")
    tournaments = _rows("Entries, with rank and score.")
    hands = _rows("The records of your released hands, oldest first.")
    ledger = _rows("Points won, lost and reversed.")
