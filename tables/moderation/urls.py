from django.urls import path

from tables.moderation.pages import people, queue, reporting

app_name = "moderation"
urlpatterns = [
    path("t/<slug:table_id>/report/", reporting.ReportingPage.as_view(), name="reporting"),
    path("moderation/", queue.QueuePage.as_view(), name="queue"),
    path("moderation/closed/", queue.QueuePage.as_view(tab="closed"), name="closed"),
    path("moderation/reports/<int:report_id>/", queue.ReportPage.as_view(), name="report"),
    path("moderation/reports/<int:report_id>/replay/", queue.ReportedReplayPage.as_view(), name="replay"),
    path("moderation/signs/", queue.SignsPage.as_view(), name="signs"),
    path("moderation/signs/<int:finding_id>/dismiss/", queue.DismissSign.as_view(), name="dismiss"),
    path("moderation/people/", people.PeoplePage.as_view(), name="people"),
    path("moderation/people/<int:user_id>/", people.PersonPage.as_view(), name="person"),
    path("moderation/sanctions/<int:sanction_id>/lift/", people.LiftSanction.as_view(), name="lift"),
]
