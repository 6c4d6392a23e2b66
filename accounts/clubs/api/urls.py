from django.urls import path
from rest_framework.routers import SimpleRouter

from accounts.clubs.api.views import clubs, rosters

_CLUB = "clubs/(?P<club_id>[0-9a-f]+)"

_router = SimpleRouter()
_router.register("clubs", clubs.Clubs, basename="club")
_router.register(f"{_CLUB}/members", clubs.Members, basename="club-member")
_router.register(f"{_CLUB}/applications", clubs.Applications, basename="club-application")
_router.register(f"{_CLUB}/announcements", clubs.Announcements, basename="club-announcement")
_router.register(f"{_CLUB}/roster", rosters.Roster, basename="club-roster")
urlpatterns = [
    path("clubs/slips/preview/", rosters.SlipView.as_view(), name="club-slip-preview"),
    path("clubs/slips/redeem/", rosters.RedeemView.as_view(), name="club-slip-redeem"),
    *_router.urls,
]
