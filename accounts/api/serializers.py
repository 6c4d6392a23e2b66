from rest_framework import serializers

from accounts.models import User
from accounts.site.fields import MAX_TYPED_LENGTH


class UserSerializer(serializers.ModelSerializer[User]):
    id = serializers.CharField(read_only=True)

    class Meta:
        model = User
        fields = ["id", "username", "display_name", "is_guest"]
        read_only_fields = fields


class LoginSerializer(serializers.Serializer[None]):
    username = serializers.CharField(max_length=MAX_TYPED_LENGTH)
    password = serializers.CharField(max_length=MAX_TYPED_LENGTH, trim_whitespace=False)


class GuestSerializer(serializers.Serializer[None]):
    display_name = serializers.CharField(max_length=MAX_TYPED_LENGTH, allow_blank=True, default="")


class RegisterSerializer(LoginSerializer, GuestSerializer):
    pass


class RecoverSerializer(LoginSerializer):
    recovery_code = serializers.CharField(max_length=MAX_TYPED_LENGTH)
