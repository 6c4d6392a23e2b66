from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from accounts.clubs import links
from accounts.clubs.models import STAFF_ROLES, Admission, Announcement, Application, Club, Membership, RosterEntry
from accounts.clubs.services import slips
from accounts.models import User
from accounts.site.bodies import Body
from accounts.site.fields import MAX_TYPED_LENGTH


class SettingsBody(Body):
    name = serializers.CharField(max_length=MAX_TYPED_LENGTH)
    description = serializers.CharField(required=False, allow_blank=True)
    admission = serializers.ChoiceField(Admission.values, required=False)
    season_start = serializers.DateField(required=False, allow_null=True)


class InvitationBody(Body):
    invite_code = serializers.CharField(max_length=MAX_TYPED_LENGTH)


class ApplicationBody(Body):
    note = serializers.CharField(default="", allow_blank=True)


class AnnouncementBody(Body):
    text = serializers.CharField()


class RosterBody(Body):
    file = serializers.FileField(required=False, allow_empty_file=True)
    text = serializers.CharField(required=False, trim_whitespace=False)
    encoding = serializers.CharField(default="", allow_blank=True, allow_null=True, max_length=MAX_TYPED_LENGTH)
    skip_namesakes = serializers.BooleanField(default=False)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("file" in attrs) == ("text" in attrs):
            raise serializers.ValidationError(_("Send either a file or a text."))
        return attrs


class SlipsBody(Body):
    users = serializers.ListField(
        child=serializers.IntegerField(min_value=1, max_value=2**62), default=None, max_length=slips.MAX_AT_ONCE
    )


class RedeemBody(Body):
    code = serializers.CharField(max_length=MAX_TYPED_LENGTH)


class PersonSerializer(serializers.ModelSerializer[User]):
    """Without the username: it is half of what logs a person in."""

    id = serializers.CharField()

    class Meta:
        model = User
        fields = ["id", "display_name", "is_guest"]


class ClubSerializer(serializers.ModelSerializer[Club]):
    """Needs the `request` in its context, and `roles`: the caller's role by club id."""

    member_count = serializers.IntegerField()

    class Meta:
        model = Club
        fields = ["id", "name", "description", "admission", "season_start", "member_count", "created_at"]

    def to_representation(self, instance: Club) -> dict[str, Any]:
        role = self.context["roles"].get(instance.pk)
        shown = {**super().to_representation(instance), "role": role}
        if role or instance.is_open:
            shown["house_rules"] = instance.house_rules
        if role in STAFF_ROLES:
            shown["invite_code"] = instance.invite_code
            shown["invite_url"] = links.invitation_url(self.context["request"], instance)
        return shown


class MembershipSerializer(serializers.ModelSerializer[Membership]):
    user = PersonSerializer()

    class Meta:
        model = Membership
        fields = ["user", "role", "joined_at"]


class ApplicationSerializer(serializers.ModelSerializer[Application]):
    user = PersonSerializer()

    class Meta:
        model = Application
        fields = ["user", "note", "created_at"]


class AnnouncementSerializer(serializers.ModelSerializer[Announcement]):
    id = serializers.CharField()
    author = PersonSerializer(allow_null=True)

    class Meta:
        model = Announcement
        fields = ["id", "author", "text", "created_at"]


class RosterEntrySerializer(serializers.ModelSerializer[RosterEntry]):
    user = PersonSerializer()
    has_slip = serializers.BooleanField()

    class Meta:
        model = RosterEntry
        fields = ["user", "name", "note", "has_slip", "claimed_at"]
