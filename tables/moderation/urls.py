from django.urls import path

from tables.moderation.views import (
    DismissSign,
    LiftSanction,
    PeoplePage,
    PersonPage,
    QueuePage,
    ReportedReplayPage,
    ReportingPage,
    ReportPage,
    SignsPage,
)

app_name = "moderation"
urlpatterns = [
    path("t/<slug:table_id>/report/", ReportingPage.as_view(), name="reporting"),
    path("moderation/", QueuePage.as_view(), name="queue"),
    path("moderation/closed/", QueuePage.as_view(tab="closed"), name="closed"),
    path("moderation/reports/<int:report_id>/", ReportPage.as_view(), name="report"),
    path("moderation/reports/<int:report_id>/replay/", ReportedReplayPage.as_view(), name="replay"),
    path("moderation/signs/", SignsPage.as_view(), name="signs"),
    path("moderation/signs/<int:finding_id>/dismiss/", DismissSign.as_view(), name="dismiss"),
    path("moderation/people/", PeoplePage.as_view(), name="people"),
    path("moderation/people/<int:user_id>/", PersonPage.as_view(), name="person"),
    path("moderation/sanctions/<int:sanction_id>/lift/", LiftSanction.as_view(), name="lift"),
]
