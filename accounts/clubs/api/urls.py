from django.urls import path
from rest_framework.routers import SimpleRouter

from accounts.clubs.api import clubs, people, rosters

_CLUB = "clubs/(?P<club_id>[0-9a-f]+)"

router = SimpleRouter()
router.register("clubs", clubs.Clubs, basename="club")
router.register(f"{_CLUB}/members", people.Members, basename="club-member")
router.register(f"{_CLUB}/applications", people.Applications, basename="club-application")
router.register(f"{_CLUB}/announcements", people.Announcements, basename="club-announcement")
router.register(f"{_CLUB}/roster", rosters.Roster, basename="club-roster")
urlpatterns = [
    path("clubs/slips/preview/", rosters.SlipView.as_view(), name="club-slip-preview"),
    path("clubs/slips/redeem/", rosters.RedeemView.as_view(), name="club-slip-redeem"),
    *router.urls,
]
