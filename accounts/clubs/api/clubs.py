from http import HTTPStatus

from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.clubs import access, listing
from accounts.clubs.api import serializers
from accounts.clubs.api.base import ClubRoutes, done
from accounts.clubs.models import Application
from accounts.clubs.services import clubs, joining, roles


class Clubs(ClubRoutes):
    lookup_url_kwarg = "club_id"
    lookup_value_regex = "[0-9a-f]+"

    def list(self, request: Request) -> Response:
        mine = listing.counted(access.clubs_of(self.user))
        return self.paged(mine, serializers.ClubSerializer, "created_at", **self.club_context())

    @action(["GET"], detail=False)
    def findable(self, request: Request) -> Response:
        found = listing.counted(listing.findable(request.query_params.get("q", "")))
        return self.paged(found, serializers.ClubSerializer, "created_at", **self.club_context())

    def create(self, request: Request) -> Response:
        club = clubs.create_club(self.user, **serializers.SettingsBody.parse(request.data))
        return self.show(club, HTTPStatus.CREATED)

    @action(["POST"], detail=False, url_path="join")
    def accept_invitation(self, request: Request) -> Response:
        club = joining.invited_to(request, serializers.InvitationBody.parse(request.data)["invite_code"])
        joining.add_member(club, self.user)
        return self.show(club)

    def retrieve(self, request: Request, club_id: str) -> Response:
        if not self.club.is_findable:
            access.require_member(self.club, self.user)
        return self.show(self.club)

    @action(["POST"], detail=True)
    def join(self, request: Request, club_id: str) -> Response:
        result = joining.ask_to_join(self.club, self.user, **serializers.ApplicationBody.parse(request.data))
        return self.show(self.club, HTTPStatus.ACCEPTED if isinstance(result, Application) else HTTPStatus.OK)

    @action(["POST"], detail=True)
    def leave(self, request: Request, club_id: str) -> Response:
        roles.leave(self.club, self.user)
        return done()

    @action(["POST"], detail=True, url_path="settings")
    def change_settings(self, request: Request, club_id: str) -> Response:
        clubs.change_settings(self.club, self.user, **serializers.SettingsBody.parse(request.data, partial=True))
        return self.show(self.club)

    @action(["POST"], detail=True, url_path="invitation/renew")
    def renew_invitation(self, request: Request, club_id: str) -> Response:
        clubs.renew_invitation(self.club, self.user)
        return self.show(self.club)
