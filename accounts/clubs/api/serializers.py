"""The requests and answers of the club routes."""

from typing import Annotated, Any, TypedDict

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.fields import SkipField

from accounts.api.serializers import PersonSerializer
from accounts.clubs import rosters, selectors
from accounts.clubs.models import STAFF_ROLES, Admission, Announcement, Application, Club, Membership, Role, RosterEntry
from accounts.clubs.services import slips
from accounts.clubs.services.imports import Status
from accounts.common.api import IdField, RequestBody, UserJSON, one_of, schema_ref, with_description
from accounts.common.errors import MAX_TYPED_LENGTH


class NewClubRequest(RequestBody):
    name = serializers.CharField(max_length=MAX_TYPED_LENGTH)
    description = serializers.CharField(required=False, allow_blank=True)
    admission = serializers.ChoiceField(Admission.values, required=False)
    season_start = serializers.DateField(required=False, allow_null=True)


class ClubSettingsRequest(NewClubRequest):
    """A field that is not sent keeps its value."""

    name = serializers.CharField(max_length=MAX_TYPED_LENGTH, required=False)


class SearchQuery(RequestBody):
    q = serializers.CharField(required=False, allow_blank=True, help_text="Part of a name.")


class InvitationRequest(RequestBody):
    invite_code = serializers.CharField(max_length=MAX_TYPED_LENGTH)


class ApplicationRequest(RequestBody):
    note = serializers.CharField(default="", allow_blank=True)


class AnnouncementRequest(RequestBody):
    text = serializers.CharField()


class RosterRequest(RequestBody):
    file = serializers.FileField(required=False, allow_empty_file=True)
    text = serializers.CharField(required=False, trim_whitespace=False)
    encoding = serializers.CharField(default="", allow_blank=True, allow_null=True, max_length=MAX_TYPED_LENGTH)
    name_column = serializers.IntegerField(
        default=None, allow_null=True, min_value=1, max_value=rosters.MAX_COLUMNS, help_text="Guessed if left out."
    )
    remark_columns = serializers.ListField(
        child=serializers.IntegerField(min_value=1, max_value=rosters.MAX_COLUMNS),
        default=None,
        allow_null=True,
        max_length=rosters.MAX_COLUMNS,
        help_text="Guessed if left out.",
    )
    team_column = serializers.IntegerField(
        default=None,
        allow_null=True,
        min_value=0,
        max_value=rosters.MAX_COLUMNS,
        help_text="Guessed if left out. 0 for none.",
    )
    skip_namesakes = serializers.BooleanField(default=False)
    skip_rows = serializers.ListField(
        child=serializers.IntegerField(min_value=0),
        default=list,
        max_length=rosters.MAX_ROWS,
        help_text="The `index` of each row that is not to be imported.",
    )
    restore_rows = serializers.ListField(
        child=serializers.IntegerField(min_value=0),
        default=list,
        max_length=rosters.MAX_ROWS,
        help_text="The `index` of each row of `left_out` that is to be imported after all.",
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("file" in attrs) == ("text" in attrs):
            raise serializers.ValidationError(_("Send either a file or a text."))
        return attrs


class SlipsRequest(RequestBody):
    users = serializers.ListField(child=IdField(), default=None, max_length=slips.MAX_AT_ONCE)


class SlipCodeRequest(RequestBody):
    code = serializers.CharField(max_length=MAX_TYPED_LENGTH)


@extend_schema_field(schema_ref("HouseRules"))
class _HouseRulesField(serializers.JSONField):
    pass


class _StaffField(serializers.CharField):
    """Appears in the schema, but in an answer only if `to_representation` adds it."""

    def get_attribute(self, instance: object) -> Any:
        raise SkipField


class ClubSerializer(serializers.ModelSerializer[Club]):
    """`house_rules` is for members and for visitors to an open club; the invitation is for staff."""

    # Its context needs the `request`, the caller's `roles` by club id, and the ids of the clubs they have `applied` to.
    member_count = serializers.IntegerField()
    role = serializers.SerializerMethodField()
    applied = serializers.SerializerMethodField()
    house_rules = _HouseRulesField(required=False)
    invite_code = _StaffField(required=False)
    invite_url = _StaffField(required=False)

    class Meta:
        model = Club
        fields = ["id", "name", "description", "admission", "season_start", "member_count", "created_at"]
        fields += ["closed_at", "role", "applied", "house_rules", "invite_code", "invite_url"]
        read_only_fields = ["description", "admission", "season_start", "created_at", "closed_at"]

    def to_representation(self, instance: Club) -> dict[str, Any]:
        shown = super().to_representation(instance)
        if not (shown["role"] or instance.is_open):
            del shown["house_rules"]
        if shown["role"] in STAFF_ROLES:
            shown["invite_code"] = instance.invite_code
            shown["invite_url"] = selectors.invitation_url(self.context["request"], instance)
        return shown

    @extend_schema_field(serializers.ChoiceField(Role.values, allow_null=True))
    def get_role(self, club: Club) -> str | None:
        role: str | None = self.context["roles"].get(club.pk)
        return role

    def get_applied(self, club: Club) -> bool:
        return club.pk in self.context["applied"]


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


class RosterRow(TypedDict):
    index: Annotated[int, with_description("Names the row in `skip_rows` and `restore_rows`.")]
    line: int
    name: str
    note: str
    team: Annotated[str | None, with_description("Empty for a person in no team. Null if the roster does not say.")]
    status: Annotated[str, one_of(status.value for status in Status)]
    user: Annotated[str | None, with_description("Null until imported.")]


class LeftOutRow(RosterRow):
    reason: Annotated[str, one_of([*(doubt.value for doubt in rosters.Doubt), "skipped"])]


class RosterNote(TypedDict):
    """Something that the reader had to guess or leave out."""

    code: str
    message: str


class RosterColumn(TypedDict):
    """A column that holds anything. In a typed list, the words of each entry are its columns."""

    number: Annotated[int, with_description("Counted from 1.")]
    heading: str
    example: str


class RosterPreview(TypedDict):
    rows: list[RosterRow]
    left_out: list[LeftOutRow]
    columns: list[RosterColumn]
    name_column: Annotated[int | None, with_description("Null if it was found entry by entry.")]
    remark_columns: Annotated[list[int] | None, with_description("Null for all the other words of each entry.")]
    team_column: Annotated[int | None, with_description("0 for none. Null if it was looked for entry by entry.")]
    encoding: Annotated[str | None, with_description("Null for a workbook or pasted text.")]
    alternatives: Annotated[list[str], with_description("Other encodings to try, if this one is in doubt.")]
    notes: list[RosterNote]


class RosterImport(RosterPreview):
    added: int


class Slip(TypedDict):
    user: str
    name: str
    code: str
    url: str


class IssuedSlips(TypedDict):
    slips: list[Slip]
    remaining: Annotated[int, with_description("How many people still have none.")]


class SlipHolder(TypedDict):
    name: str
    club: str
    club_name: str


class RedeemedSlip(TypedDict):
    token: str
    user: UserJSON
    club: str
