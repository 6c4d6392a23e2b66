from rest_framework import serializers

from accounts.common.api import Body
from accounts.common.errors import MAX_TYPED_LENGTH
from accounts.models import MAX_DEVICE_NAME, User


class UserSerializer(serializers.ModelSerializer[User]):
    id = serializers.CharField(read_only=True)

    class Meta:
        model = User
        fields = ["id", "username", "display_name", "is_guest", "is_bot"]
        read_only_fields = fields


class PersonSerializer(serializers.ModelSerializer[User]):
    """Without the username: it is half of what logs a person in."""

    id = serializers.CharField()

    class Meta:
        model = User
        fields = ["id", "display_name", "is_guest", "is_bot"]
        read_only_fields = ["display_name", "is_guest", "is_bot"]


class DeviceRequest(Body):
    device_name = serializers.CharField(
        max_length=MAX_DEVICE_NAME, allow_blank=True, default="", help_text="By default, the User-Agent."
    )


class LoginRequest(DeviceRequest):
    username = serializers.CharField(max_length=MAX_TYPED_LENGTH)
    password = serializers.CharField(max_length=MAX_TYPED_LENGTH, trim_whitespace=False)


class GuestRequest(DeviceRequest):
    display_name = serializers.CharField(max_length=MAX_TYPED_LENGTH, allow_blank=True, default="")


class RegisterRequest(LoginRequest, GuestRequest):
    is_bot = serializers.BooleanField(default=False, help_text="A program will play. This cannot be undone.")


class RecoverRequest(LoginRequest):
    recovery_code = serializers.CharField(max_length=MAX_TYPED_LENGTH)


class ProfileChangeRequest(Body):
    display_name = serializers.CharField(
        max_length=MAX_TYPED_LENGTH, allow_blank=True, help_text="Empty goes back to the default."
    )


class ConfirmationRequest(Body):
    current_password = serializers.CharField(max_length=MAX_TYPED_LENGTH, trim_whitespace=False)


class PasswordChangeRequest(ConfirmationRequest):
    password = serializers.CharField(max_length=MAX_TYPED_LENGTH, trim_whitespace=False)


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
    last_used_at = serializers.DateTimeField(help_text="To within five minutes.")
    current = serializers.BooleanField(help_text="Whether this request came with it.")
