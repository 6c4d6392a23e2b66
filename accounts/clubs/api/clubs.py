from http import HTTPStatus

from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.clubs import access, listing
from accounts.clubs.api import serializers
from accounts.clubs.api.base import ClubRoutes, done
from accounts.clubs.api.serializers import ClubSerializer
from accounts.clubs.models import Application
from accounts.clubs.services import closing, clubs, joining, roles
from accounts.site.paging import PageOf
from accounts.site.shapes import route


class Clubs(ClubRoutes):
    lookup_url_kwarg = "club_id"
    lookup_value_regex = "[0-9a-f]+"

    @route("Your clubs", None, PageOf(ClubSerializer))
    def list(self, request: Request) -> Response:
        mine = listing.counted(access.clubs_of(self.user))
        return self.paged(mine, ClubSerializer, "created_at", **self.club_context())

    @route(
        "Clubs that are open, or admit by approval", None, PageOf(ClubSerializer), parameters=[serializers.SearchQuery]
    )
    @action(["GET"], detail=False)
    def findable(self, request: Request) -> Response:
        found = listing.counted(listing.findable(request.query_params.get("q", "")))
        return self.paged(found, ClubSerializer, "created_at", **self.club_context())

    @route("Found a club", serializers.NewClubRequest, ClubSerializer, status=201)
    def create(self, request: Request) -> Response:
        club = clubs.create_club(self.user, **serializers.NewClubRequest.parse(request.data))
        return self.show(club, HTTPStatus.CREATED)

    @route("The club of an invitation, without joining it", serializers.InvitationRequest, ClubSerializer)
    @action(["POST"], detail=False, url_path="invitation/preview")
    def preview_invitation(self, request: Request) -> Response:
        return self.show(joining.invited_to(request, serializers.InvitationRequest.parse(request.data)["invite_code"]))

    @route(
        "Join by code or link", serializers.InvitationRequest, ClubSerializer, operation_id="clubs_join_by_invitation"
    )
    @action(["POST"], detail=False, url_path="join")
    def accept_invitation(self, request: Request) -> Response:
        club = joining.invited_to(request, serializers.InvitationRequest.parse(request.data)["invite_code"])
        joining.add_member(club, self.user)
        return self.show(club)

    @route("A club", None, ClubSerializer)
    def retrieve(self, request: Request, club_id: str) -> Response:
        if not self.club.is_findable:
            access.require_member(self.club, self.user)
        return self.show(self.club)

    @extend_schema(
        summary="Join an open club (200), or apply to one (202)",
        request=serializers.ApplicationRequest,
        responses={200: ClubSerializer, 202: ClubSerializer},
    )
    @action(["POST"], detail=True)
    def join(self, request: Request, club_id: str) -> Response:
        result = joining.ask_to_join(self.club, self.user, **serializers.ApplicationRequest.parse(request.data))
        return self.show(self.club, HTTPStatus.ACCEPTED if isinstance(result, Application) else HTTPStatus.OK)

    @route("Leave, or withdraw an application", None, None)
    @action(["POST"], detail=True)
    def leave(self, request: Request, club_id: str) -> Response:
        roles.leave(self.club, self.user)
        return done()

    @route("Staff: change the settings", serializers.ClubSettingsRequest, ClubSerializer)
    @action(["POST"], detail=True, url_path="settings")
    def change_settings(self, request: Request, club_id: str) -> Response:
        clubs.change_settings(self.club, self.user, **serializers.ClubSettingsRequest.parse(request.data))
        return self.show(self.club)

    @route("Staff: replace the invitation", None, ClubSerializer)
    @action(["POST"], detail=True, url_path="invitation/renew")
    def renew_invitation(self, request: Request, club_id: str) -> Response:
        clubs.renew_invitation(self.club, self.user)
        return self.show(self.club)

    @route("Owner: close it, keeping its history", None, ClubSerializer)
    @action(["POST"], detail=True)
    def close(self, request: Request, club_id: str) -> Response:
        closing.close(self.club, self.user)
        return self.show(self.club)

    @route("Owner: reopen it", None, ClubSerializer)
    @action(["POST"], detail=True)
    def reopen(self, request: Request, club_id: str) -> Response:
        closing.reopen(self.club, self.user)
        return self.show(self.club)

    @route("Owner: delete a closed club in which nobody has played", None, None)
    @action(["POST"], detail=True, url_path="delete")
    def delete_club(self, request: Request, club_id: str) -> Response:
        closing.delete(self.club, self.user)
        return done()
