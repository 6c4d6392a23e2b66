from http import HTTPStatus
from typing import Any

from django.urls import path
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.requests import user_of
from accounts.site.bodies import Body, IdField
from accounts.site.shapes import route
from tables.moderation import reports
from tables.moderation.models import MAX_COMMENT, Report
from tables.replays import access


class ReportRequest(Body):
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


class Reports(APIView):
    @route("Report someone to the moderators", ReportRequest, ReportSerializer, status=HTTPStatus.CREATED.value)
    def post(self, request: Request, table_id: str) -> Response:
        reporter = user_of(request)
        table = access.table_for(table_id, reporter)
        report = reports.file(request, reporter, table, **ReportRequest.parse(request.data))
        return Response(ReportSerializer(report).data, status=HTTPStatus.CREATED)


urlpatterns = [path("tables/<slug:table_id>/reports/", Reports.as_view(), name="table-reports")]
