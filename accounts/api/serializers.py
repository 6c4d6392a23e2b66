from typing import Any, Final

from rest_framework import serializers
from rest_framework.request import Request

from accounts.avatars import Avatar
from accounts.common.api import RequestBody, help_texts
from accounts.common.errors import MAX_TYPED_LENGTH
from accounts.models import MAX_DEVICE_NAME, User
from accounts.selectors import user_of
from accounts.services import passwords

_USER_FIELDS: Final = help_texts(
    username="The name to log in with.",
    display_name="The name to show.",
    is_guest="They have not signed up.",
    is_bot="The account is marked as somebody's program.",
)


class UserSerializer(serializers.ModelSerializer[User]):
    id = serializers.CharField(read_only=True, help_text="The user's id.")
    avatar = serializers.CharField(read_only=True, help_text="A name from `avatars/`.")

    class Meta:
        model = User
        fields = ["id", "username", "display_name", "avatar", "is_guest", "is_bot"]
        read_only_fields = fields
        extra_kwargs = _USER_FIELDS


class MeSerializer(UserSerializer):
    tables = serializers.ListField(
        child=serializers.CharField(), read_only=True, help_text="The unfinished tables that you sit at."
    )

    class Meta(UserSerializer.Meta):
        fields = [*UserSerializer.Meta.fields, "tables"]


class PersonSerializer(serializers.ModelSerializer[User]):
    """A user as other people see them. The username is left out, because it is half of the log-in."""

    id = serializers.CharField(help_text="The user's id.")
    avatar = serializers.CharField(read_only=True, help_text="A name from `avatars/`.")

    class Meta:
        model = User
        fields = ["id", "display_name", "avatar", "is_guest", "is_bot"]
        read_only_fields = ["display_name", "is_guest", "is_bot"]
        extra_kwargs = _USER_FIELDS


class DeviceRequest(RequestBody):
    device_name = serializers.CharField(
        max_length=MAX_DEVICE_NAME, allow_blank=True, default="", help_text="By default, the User-Agent."
    )


class _CredentialsRequest(DeviceRequest):
    username = serializers.CharField(max_length=MAX_TYPED_LENGTH, help_text="The name to log in with.")
    password = serializers.CharField(
        max_length=MAX_TYPED_LENGTH, trim_whitespace=False, help_text="The password; for a recovery, the new one."
    )


class LoginRequest(_CredentialsRequest):
    merge_slip_account = serializers.BooleanField(
        default=False,
        help_text="If this request comes from an account that a slip logged in to, merge that account too. "
        "Ask the user first: on a shared phone it may be somebody else's.",
    )


class GuestRequest(DeviceRequest):
    display_name = serializers.CharField(
        max_length=MAX_TYPED_LENGTH,
        allow_blank=True,
        default="",
        help_text="The name that others see. If empty, the site chooses.",
    )


class RegisterRequest(_CredentialsRequest, GuestRequest):
    is_bot = serializers.BooleanField(default=False, help_text="A program will play. This cannot be undone.")


class RecoverRequest(LoginRequest):
    recovery_code = serializers.CharField(max_length=MAX_TYPED_LENGTH, help_text="The account's latest. It works once.")


class ProfileChangeRequest(RequestBody):
    """Send one field or both."""

    display_name = serializers.CharField(
        max_length=MAX_TYPED_LENGTH, allow_blank=True, required=False, help_text="An empty name restores the default."
    )
    avatar = serializers.ChoiceField(Avatar.values, required=False, help_text="A name from `avatars/`.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if not attrs:
            raise serializers.ValidationError({"display_name": self.error_messages["required"]}, "required")
        return attrs


class AvatarSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(help_text="What to send as `avatar`.")
    label = serializers.CharField(help_text="What it shows, in words.")  # type: ignore[assignment]
    url = serializers.CharField(help_text="The path of a square SVG picture. It changes when the site is upgraded.")


class AvatarListSerializer(serializers.Serializer[Any]):
    results = AvatarSerializer(many=True, help_text="Every avatar.")
    next = serializers.CharField(allow_null=True, help_text="Always null.")


class ConfirmationRequest(RequestBody):
    current_password = serializers.CharField(
        max_length=MAX_TYPED_LENGTH,
        trim_whitespace=False,
        allow_blank=True,
        help_text="Your password. It may be empty for ten minutes after `me/wechat/confirm/`.",
    )

    @classmethod
    def read(cls, request: Request) -> dict[str, Any]:
        """Like `parse`, but an empty password is invalid unless WeChat can stand in for it."""
        fields, user = cls.parse(request.data), user_of(request)
        if not fields["current_password"] and (user.is_guest or passwords.is_needed(request, user)):
            blank = serializers.CharField.default_error_messages["blank"]
            raise serializers.ValidationError({"current_password": [blank]}, "blank")
        return fields


class PasswordChangeRequest(ConfirmationRequest):
    password = serializers.CharField(max_length=MAX_TYPED_LENGTH, trim_whitespace=False, help_text="The new one.")


class AccountDeletionRequest(RequestBody):
    current_password = serializers.CharField(
        max_length=MAX_TYPED_LENGTH, trim_whitespace=False, allow_blank=True, default="", help_text="A guest has none."
    )


class AdmissionSerializer(serializers.Serializer[None]):
    token = serializers.CharField(help_text="Send it as `Authorization: Bearer TOKEN`.")
    user = UserSerializer(help_text="Whose token it is.")


class RecoveryCodeSerializer(serializers.Serializer[None]):
    recovery_code = serializers.CharField(help_text="Shown only this once.")


class AdmissionWithCodeSerializer(AdmissionSerializer, RecoveryCodeSerializer):
    pass


class TicketSerializer(serializers.Serializer[None]):
    ticket = serializers.CharField(help_text="Opens a socket, as `?ticket=`.")
    expires_in = serializers.IntegerField(help_text="Seconds.")


class TokenSerializer(serializers.Serializer[None]):
    id = serializers.CharField(help_text="For revoking it. It is not the token.")
    device_name = serializers.CharField(allow_blank=True, help_text="The device that has it.")
    created_at = serializers.DateTimeField(help_text="When that device logged in.")
    last_used_at = serializers.DateTimeField(help_text="Accurate to five minutes.")
    current = serializers.BooleanField(help_text="Whether this request used this token.")


def _section(help_text: str) -> serializers.ListField:
    return serializers.ListField(child=serializers.DictField(), help_text=help_text)


class AccountExportSerializer(serializers.Serializer[None]):
    """The export has more sections than these, such as ratings and chat."""

    exported_at = serializers.DateTimeField(help_text="When this file was made.")
    profile = UserSerializer(help_text="Your account.")
    devices = _section("The devices that have a token.")
    clubs = _section("Your memberships.")
    club_applications = _section("Your applications that are not yet answered.")
    club_announcements = _section("The announcements that you wrote.")
    club_rosters = _section("The roster row that your account was created from, if any.")
    tournaments = _section("Your entries, with rank and score.")
    hands = _section("The records of your released hands, oldest first.")
    ledger = _section("Points won, lost and reversed.")
