from typing import Any

from rest_framework import serializers

from accounts.common.api import IdField, RequestBody
from tables.moderation.models import MAX_COMMENT, Report


class ReportRequest(RequestBody):
    user = IdField(help_text="Someone who played or spoke at the table.")
    reason = serializers.ChoiceField(Report.Reason.values)
    comment = serializers.CharField(max_length=MAX_COMMENT, required=False, allow_blank=True)
    deal_number = serializers.IntegerField(min_value=1, required=False, help_text="By default the latest deal.")


class ReportSerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    user = serializers.CharField(source="subject_id")
    reason = serializers.CharField()
    comment = serializers.CharField(allow_blank=True)
    deal_number = serializers.IntegerField(source="hand.deal_number", allow_null=True)
    created_at = serializers.DateTimeField()
