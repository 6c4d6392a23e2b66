from typing import Any

from rest_framework import serializers

from accounts.common.api import IdField, RequestBody
from tables.moderation.models import MAX_COMMENT, Report


class ReportRequest(RequestBody):
    user = IdField(help_text="Someone who played or spoke at the table.")
    reason = serializers.ChoiceField(Report.Reason.values, help_text="What they did.")
    comment = serializers.CharField(
        max_length=MAX_COMMENT, required=False, allow_blank=True, help_text="For the moderators."
    )
    deal_number = serializers.IntegerField(min_value=1, required=False, help_text="By default the latest deal.")


class ReportSerializer(serializers.Serializer[Any]):
    id = serializers.CharField(help_text="The report’s id.")
    user = serializers.CharField(source="subject_id", help_text="The reported person’s id.")
    reason = serializers.ChoiceField(Report.Reason.values, help_text="What they did.")
    comment = serializers.CharField(allow_blank=True, help_text="For the moderators.")
    deal_number = serializers.IntegerField(
        source="hand.deal_number", allow_null=True, help_text="The hand that it is about, if one was dealt."
    )
    created_at = serializers.DateTimeField(help_text="When it was made.")
