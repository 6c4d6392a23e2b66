from typing import Any

from rest_framework import serializers

from accounts.avatars import Avatar
from accounts.common.api import RequestBody
from accounts.common.errors import MAX_TYPED_LENGTH
from accounts.models import MAX_DEVICE_NAME, User


class UserSerializer(serializers.ModelSerializer[User]):
    id = serializers.CharField(read_only=True)
    avatar = serializers.CharField(read_only=True, help_text="A name from `avatars/`.")

    class Meta:
        model = User
        fields = ["id", "username", "display_name", "avatar", "is_guest", "is_bot"]
        read_only_fields = fields


class MeSerializer(UserSerializer):
    tables = serializers.ListField(
        child=serializers.CharField(), read_only=True, help_text="The unfinished tables that you sit at."
    )

    class Meta(UserSerializer.Meta):
        fields = [*UserSerializer.Meta.fields, "tables"]


class PersonSerializer(serializers.ModelSerializer[User]):
    """A user as other people see them. The username is left out, because it is half of the log-in."""

    id = serializers.CharField()
    avatar = serializers.CharField(read_only=True, help_text="A name from `avatars/`.")

    class Meta:
        model = User
        fields = ["id", "display_name", "avatar", "is_guest", "is_bot"]
        read_only_fields = ["display_name", "is_guest", "is_bot"]


class DeviceRequest(RequestBody):
    device_name = serializers.CharField(
        max_length=MAX_DEVICE_NAME, allow_blank=True, default="", help_text="By default, the User-Agent."
    )


class _CredentialsRequest(DeviceRequest):
    username = serializers.CharField(max_length=MAX_TYPED_LENGTH)
    password = serializers.CharField(max_length=MAX_TYPED_LENGTH, trim_whitespace=False)


class LoginRequest(_CredentialsRequest):
    merge_slip_account = serializers.BooleanField(
        default=False,
        help_text="If this request comes from an account that a slip logged in to, merge that account too. "
        "Ask the user first: on a shared phone it may be somebody else's.",
    )


class GuestRequest(DeviceRequest):
    display_name = serializers.CharField(max_length=MAX_TYPED_LENGTH, allow_blank=True, default="")


class RegisterRequest(_CredentialsRequest, GuestRequest):
    is_bot = serializers.BooleanField(default=False, help_text="A program will play. This cannot be undone.")


class RecoverRequest(LoginRequest):
    recovery_code = serializers.CharField(max_length=MAX_TYPED_LENGTH)


class ProfileChangeRequest(RequestBody):
    """Send one field or both."""

    display_name = serializers.CharField(
        max_length=MAX_TYPED_LENGTH, allow_blank=True, required=False, help_text="An empty name restores the default."
    )
    avatar = serializers.ChoiceField(Avatar.values, required=False)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if not attrs:
            raise serializers.ValidationError({"display_name": self.error_messages["required"]}, "required")
        return attrs


class AvatarSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    label = serializers.CharField()  # type: ignore[assignment]
    url = serializers.CharField(help_text="The path of a square SVG picture. It changes when the site is upgraded.")


class AvatarListSerializer(serializers.Serializer[Any]):
    results = AvatarSerializer(many=True)
    next = serializers.CharField(allow_null=True)


class ConfirmationRequest(RequestBody):
    current_password = serializers.CharField(
        max_length=MAX_TYPED_LENGTH,
        trim_whitespace=False,
        allow_blank=True,
        help_text="Your password. It may be empty for ten minutes after `me/wechat/confirm/`.",
    )


class PasswordChangeRequest(ConfirmationRequest):
    password = serializers.CharField(max_length=MAX_TYPED_LENGTH, trim_whitespace=False)


class AccountDeletionRequest(RequestBody):
    current_password = serializers.CharField(
        max_length=MAX_TYPED_LENGTH, trim_whitespace=False, allow_blank=True, default="", help_text="A guest has none."
    )


class AdmissionSerializer(serializers.Serializer[None]):
    token = serializers.CharField()
    user = UserSerializer()


class RecoveryCodeSerializer(serializers.Serializer[None]):
    recovery_code = serializers.CharField(help_text="Shown only this once.")


class AdmissionWithCodeSerializer(AdmissionSerializer, RecoveryCodeSerializer):
    pass


class TicketSerializer(serializers.Serializer[None]):
    ticket = serializers.CharField()
    expires_in = serializers.IntegerField(help_text="Seconds.")


class TokenSerializer(serializers.Serializer[None]):
    id = serializers.CharField()
    device_name = serializers.CharField(allow_blank=True)
    created_at = serializers.DateTimeField()
    last_used_at = serializers.DateTimeField(help_text="Accurate to five minutes.")
    current = serializers.BooleanField(help_text="Whether this request used this token.")


def _section(help_text: str) -> serializers.ListField:
    return serializers.ListField(child=serializers.DictField(), help_text=help_text)


class AccountExportSerializer(serializers.Serializer[None]):
    """The export has more sections than these, such as ratings and chat."""

    exported_at = serializers.DateTimeField()
    profile = UserSerializer()
    devices = _section("The devices that have a token.")
    clubs = _section("Your memberships.")
    club_applications = _section("Your applications that are not yet answered.")
    club_announcements = _section("The announcements that you wrote.")
    club_rosters = _section("The roster row that your account was created from, if any.")
    tournaments = _section("Your entries, with rank and score.")
    hands = _section("The records of your released hands, oldest first.")
    ledger = _section("Points won, lost and reversed.")
