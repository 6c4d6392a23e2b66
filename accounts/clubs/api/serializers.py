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
from accounts.common.api import IdField, RequestBody, UserJSON, help_texts, one_of, schema_ref, with_description
from accounts.common.errors import MAX_TYPED_LENGTH


class NewClubRequest(RequestBody):
    name = serializers.CharField(max_length=MAX_TYPED_LENGTH, help_text="The club's name.")
    description = serializers.CharField(required=False, allow_blank=True, help_text="Plain text, on several lines.")
    admission = serializers.ChoiceField(Admission.values, required=False, help_text="How people join.")
    season_start = serializers.DateField(
        required=False, allow_null=True, help_text="The day from which the season counts hands; null for all."
    )


class ClubSettingsRequest(NewClubRequest):
    """A field that is not sent keeps its value."""

    name = serializers.CharField(max_length=MAX_TYPED_LENGTH, required=False, help_text="The club's name.")


class SearchQuery(RequestBody):
    q = serializers.CharField(required=False, allow_blank=True, help_text="Part of a name.")


class InvitationRequest(RequestBody):
    invite_code = serializers.CharField(max_length=MAX_TYPED_LENGTH, help_text="From the club's invitation.")


class ApplicationRequest(RequestBody):
    note = serializers.CharField(default="", allow_blank=True, help_text="For a club that admits by approval.")


class AnnouncementRequest(RequestBody):
    text = serializers.CharField(help_text="Plain text.")


class RosterRequest(RequestBody):
    file = serializers.FileField(
        required=False, allow_empty_file=True, help_text="A workbook, a CSV file or a list of names."
    )
    text = serializers.CharField(required=False, trim_whitespace=False, help_text="A pasted list, instead of a file.")
    encoding = serializers.CharField(
        default="",
        allow_blank=True,
        allow_null=True,
        max_length=MAX_TYPED_LENGTH,
        help_text="The file's. Guessed if left out.",
    )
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
    skip_namesakes = serializers.BooleanField(default=False, help_text="Skip the rows whose `status` is `namesake`.")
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
    users = serializers.ListField(
        child=IdField(),
        default=None,
        max_length=slips.MAX_AT_ONCE,
        help_text="The ids of those to print again. By default, the next who have none.",
    )


class SlipCodeRequest(RequestBody):
    code = serializers.CharField(max_length=MAX_TYPED_LENGTH, help_text="As it is printed on the slip.")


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
    member_count = serializers.IntegerField(help_text="How many members it has.")
    role = serializers.SerializerMethodField(help_text="The caller's; null for an outsider.")
    applied = serializers.SerializerMethodField(help_text="The caller has applied, and has no answer yet.")
    house_rules = _HouseRulesField(required=False, help_text="What the club's tables start from.")
    invite_code = _StaffField(required=False, help_text="Whoever has it may join.")
    invite_url = _StaffField(required=False, help_text="The page of that invitation.")

    class Meta:
        model = Club
        fields = ["id", "name", "description", "admission", "season_start", "member_count", "created_at"]
        fields += ["closed_at", "role", "applied", "house_rules", "invite_code", "invite_url"]
        read_only_fields = ["description", "admission", "season_start", "created_at", "closed_at"]
        extra_kwargs = help_texts(
            id="The club's id.",
            name="The club's name.",
            description="Plain text, on several lines.",
            admission="How people join.",
            season_start="The day from which the season counts hands; null for all.",
            created_at="When it was founded.",
            closed_at="Null unless it is closed.",
        )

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
    user = PersonSerializer(help_text="The member.")

    class Meta:
        model = Membership
        fields = ["user", "role", "joined_at"]
        extra_kwargs = help_texts(role="What they may do in the club.", joined_at="When they joined.")


class ApplicationSerializer(serializers.ModelSerializer[Application]):
    user = PersonSerializer(help_text="The applicant.")

    class Meta:
        model = Application
        fields = ["user", "note", "created_at"]
        extra_kwargs = help_texts(note="What they wrote to the organisers.", created_at="When they applied.")


class AnnouncementSerializer(serializers.ModelSerializer[Announcement]):
    id = serializers.CharField(help_text="The announcement's id.")
    author = PersonSerializer(allow_null=True, help_text="Who wrote it, if their account still exists.")

    class Meta:
        model = Announcement
        fields = ["id", "author", "text", "created_at"]
        extra_kwargs = help_texts(text="Plain text.", created_at="When it was posted.")


class RosterEntrySerializer(serializers.ModelSerializer[RosterEntry]):
    user = PersonSerializer(help_text="The account that was made for them.")
    has_slip = serializers.BooleanField(help_text="They have a slip that still works.")

    class Meta:
        model = RosterEntry
        fields = ["user", "name", "note", "has_slip", "claimed_at"]
        extra_kwargs = help_texts(
            name="As on the roster.",
            note="The roster's remarks.",
            claimed_at="When they first logged in, if they have.",
        )


class RosterRow(TypedDict):
    index: Annotated[int, with_description("Names the row in `skip_rows` and `restore_rows`.")]
    line: Annotated[int, with_description("In the file, from 1.")]
    name: Annotated[str, with_description("The person's name.")]
    note: Annotated[str, with_description("The row's remarks.")]
    team: Annotated[str | None, with_description("Empty for a person in no team. Null if the roster does not say.")]
    status: Annotated[
        str,
        one_of(status.value for status in Status),
        with_description(
            "`namesake`: a member has this name. `returning`: an unused account comes back. `left`: they must rejoin."
        ),
    ]
    user: Annotated[str | None, with_description("Null until imported.")]


class LeftOutRow(RosterRow):
    reason: Annotated[
        str, one_of([*(doubt.value for doubt in rosters.Doubt), "skipped"]), with_description("Why it is not imported.")
    ]


class RosterNote(TypedDict):
    """Something that the reader had to guess or leave out."""

    code: Annotated[str, with_description("docs/api.md lists them.")]
    message: Annotated[str, with_description("For a person, in their language.")]


class RosterColumn(TypedDict):
    """A column that holds anything. In a typed list, the words of each entry are its columns."""

    number: Annotated[int, with_description("Counted from 1.")]
    heading: Annotated[str, with_description("Empty if it has none.")]
    example: Annotated[str, with_description("One of its cells.")]


class RosterPreview(TypedDict):
    rows: Annotated[list[RosterRow], with_description("Those to be imported.")]
    left_out: Annotated[list[LeftOutRow], with_description("The other rows.")]
    columns: Annotated[list[RosterColumn], with_description("To choose among.")]
    name_column: Annotated[int | None, with_description("Null if it was found entry by entry.")]
    remark_columns: Annotated[list[int] | None, with_description("Null for all the other words of each entry.")]
    team_column: Annotated[int | None, with_description("0 for none. Null if it was looked for entry by entry.")]
    encoding: Annotated[str | None, with_description("Null for a workbook or pasted text.")]
    alternatives: Annotated[list[str], with_description("Other encodings to try, if this one is in doubt.")]
    notes: Annotated[list[RosterNote], with_description("Show them before importing.")]


class RosterImport(RosterPreview):
    added: Annotated[int, with_description("How many people became members.")]


class Slip(TypedDict):
    user: Annotated[str, with_description("The person's id.")]
    name: Annotated[str, with_description("As on the roster.")]
    code: Annotated[str, with_description("It logs them in, and is shown only this once.")]
    url: Annotated[str, with_description("The page for its QR code.")]


class IssuedSlips(TypedDict):
    slips: Annotated[list[Slip], with_description("To print.")]
    remaining: Annotated[int, with_description("How many people still have none.")]


class SlipHolder(TypedDict):
    name: Annotated[str, with_description("Whose slip it is.")]
    club: Annotated[str, with_description("The club's id.")]
    club_name: Annotated[str, with_description("The club's name.")]


class RedeemedSlip(TypedDict):
    token: Annotated[str, with_description("Send it as `Authorization: Bearer TOKEN`.")]
    user: Annotated[UserJSON, with_description("Whose token it is.")]
    club: Annotated[str, with_description("The club's id.")]
