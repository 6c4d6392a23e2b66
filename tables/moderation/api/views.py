from http import HTTPStatus

from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.common.api import route
from accounts.selectors import user_of
from tables.moderation import services
from tables.moderation.api.serializers import ReportRequest, ReportSerializer
from tables.replays.selectors import table_for


class Reports(APIView):
    @route("Report someone to the moderators", ReportRequest, ReportSerializer, status=HTTPStatus.CREATED.value)
    def post(self, request: Request, table_id: str) -> Response:
        reporter = user_of(request)
        table = table_for(table_id, reporter)
        report = services.file_report(request, reporter, table, **ReportRequest.parse(request.data))
        return Response(ReportSerializer(report).data, status=HTTPStatus.CREATED)
