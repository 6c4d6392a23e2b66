"""Clubs, with their members, applications and announcements."""

from functools import cached_property
from http import HTTPStatus
from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import BaseSerializer
from rest_framework.viewsets import ViewSet

from accounts.clubs import selectors
from accounts.clubs.api import serializers
from accounts.clubs.api.serializers import ClubSerializer
from accounts.clubs.models import Application, Club
from accounts.clubs.services import clubs, members
from accounts.common.api import PageOf, paged, route
from accounts.models import User
from accounts.selectors import user_of


class ClubViewSet(ViewSet):
    """A view set whose URLs may contain a `club_id`."""

    lookup_value_regex = "[0-9]{1,18}"

    @property
    def user(self) -> User:
        return user_of(self.request)

    @cached_property
    def club(self) -> Club:
        return selectors.get_club(self.kwargs["club_id"])

    def show(self, club: Club, status: HTTPStatus = HTTPStatus.OK) -> Response:
        current = selectors.with_member_count(Club.objects.all()).get(pk=club.pk)
        return Response(ClubSerializer(current, context=self.club_context()).data, status=status)

    def club_context(self) -> dict[str, Any]:
        """What `ClubSerializer` needs to know about the caller."""
        return {
            "request": self.request,
            "roles": dict(self.user.memberships.values_list("club", "role")),
            "applied": set(Application.objects.filter(user=self.user).values_list("club", flat=True)),
        }

    def paged(
        self, rows: QuerySet[Any], serializer: type[BaseSerializer[Any]], ordering: str = "pk", **context: Any
    ) -> Response:
        return paged(self.request, rows, serializer(many=True, context=context).to_representation, ordering)


def no_content() -> Response:
    return Response(status=HTTPStatus.NO_CONTENT)


class Clubs(ClubViewSet):
    lookup_url_kwarg = "club_id"
    lookup_value_regex = "[0-9a-f]+"

    @route("Your clubs", None, PageOf(ClubSerializer))
    def list(self, request: Request) -> Response:
        mine = selectors.with_member_count(selectors.clubs_of(self.user))
        return self.paged(mine, ClubSerializer, "created_at", **self.club_context())

    @route(
        "Clubs that are open, or admit by approval", None, PageOf(ClubSerializer), parameters=[serializers.SearchQuery]
    )
    @action(["GET"], detail=False)
    def findable(self, request: Request) -> Response:
        found = selectors.with_member_count(selectors.findable(request.query_params.get("q", "")))
        return self.paged(found, ClubSerializer, "created_at", **self.club_context())

    @route("Create a club", serializers.NewClubRequest, ClubSerializer, status=201)
    def create(self, request: Request) -> Response:
        club = clubs.create_club(self.user, **serializers.NewClubRequest.parse(request.data))
        return self.show(club, HTTPStatus.CREATED)

    @route("The club of an invitation, without joining it", serializers.InvitationRequest, ClubSerializer)
    @action(["POST"], detail=False, url_path="invitation/preview")
    def preview_invitation(self, request: Request) -> Response:
        club = members.club_with_code(request, serializers.InvitationRequest.parse(request.data)["invite_code"])
        return self.show(club)

    @route(
        "Join by code or link", serializers.InvitationRequest, ClubSerializer, operation_id="clubs_join_by_invitation"
    )
    @action(["POST"], detail=False, url_path="join")
    def accept_invitation(self, request: Request) -> Response:
        club = members.club_with_code(request, serializers.InvitationRequest.parse(request.data)["invite_code"])
        members.add_member(club, self.user)
        return self.show(club)

    @route("A club", None, ClubSerializer)
    def retrieve(self, request: Request, club_id: str) -> Response:
        if not self.club.is_findable:
            selectors.require_member(self.club, self.user)
        return self.show(self.club)

    @extend_schema(
        summary="Join an open club (200), or apply to one (202)",
        request=serializers.ApplicationRequest,
        responses={200: ClubSerializer, 202: ClubSerializer},
    )
    @action(["POST"], detail=True)
    def join(self, request: Request, club_id: str) -> Response:
        result = members.ask_to_join(self.club, self.user, **serializers.ApplicationRequest.parse(request.data))
        return self.show(self.club, HTTPStatus.ACCEPTED if isinstance(result, Application) else HTTPStatus.OK)

    @route("Leave, or withdraw an application", None, None)
    @action(["POST"], detail=True)
    def leave(self, request: Request, club_id: str) -> Response:
        members.leave(self.club, self.user)
        return no_content()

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
        clubs.close(self.club, self.user)
        return self.show(self.club)

    @route("Owner: reopen it", None, ClubSerializer)
    @action(["POST"], detail=True)
    def reopen(self, request: Request, club_id: str) -> Response:
        clubs.reopen(self.club, self.user)
        return self.show(self.club)

    @route("Owner: delete a closed club in which nobody has played", None, None)
    @action(["POST"], detail=True, url_path="delete")
    def delete_club(self, request: Request, club_id: str) -> Response:
        clubs.delete(self.club, self.user)
        return no_content()


class Members(ClubViewSet):
    """`id` is a user's id."""

    @route("The members", None, PageOf(serializers.MembershipSerializer), parameters=[serializers.SearchQuery])
    def list(self, request: Request, club_id: str) -> Response:
        selectors.require_member(self.club, self.user)
        found = selectors.memberships(self.club, request.query_params.get("q", ""))
        return self.paged(found, serializers.MembershipSerializer)

    @route("Owner: make a member an organiser", None, serializers.MembershipSerializer)
    @action(["POST"], detail=True)
    def promote(self, request: Request, club_id: str, pk: str) -> Response:
        members.promote(self.club, self.user, int(pk))
        return self._membership(pk)

    @route("Owner: make an organiser a member", None, serializers.MembershipSerializer)
    @action(["POST"], detail=True)
    def demote(self, request: Request, club_id: str, pk: str) -> Response:
        members.demote(self.club, self.user, int(pk))
        return self._membership(pk)

    @route("Owner: hand the club over", None, serializers.MembershipSerializer)
    @action(["POST"], detail=True)
    def transfer(self, request: Request, club_id: str, pk: str) -> Response:
        members.transfer(self.club, self.user, int(pk))
        return self._membership(pk)

    @route("Staff: remove a member", None, None)
    @action(["POST"], detail=True)
    def remove(self, request: Request, club_id: str, pk: str) -> Response:
        members.remove(self.club, self.user, int(pk))
        return no_content()

    def _membership(self, user_id: str) -> Response:
        return Response(serializers.MembershipSerializer(selectors.member(self.club, int(user_id))).data)


class Applications(ClubViewSet):
    """`id` is a user's id."""

    @route("Staff: who has applied", None, PageOf(serializers.ApplicationSerializer))
    def list(self, request: Request, club_id: str) -> Response:
        selectors.require_staff(self.club, self.user)
        return self.paged(selectors.applications(self.club), serializers.ApplicationSerializer)

    @route("Staff: admit an applicant", None, None)
    @action(["POST"], detail=True)
    def approve(self, request: Request, club_id: str, pk: str) -> Response:
        members.answer_application(self.club, self.user, int(pk), approve=True)
        return no_content()

    @route("Staff: turn an applicant down", None, None)
    @action(["POST"], detail=True)
    def decline(self, request: Request, club_id: str, pk: str) -> Response:
        members.answer_application(self.club, self.user, int(pk), approve=False)
        return no_content()


class Announcements(ClubViewSet):
    @route("The announcements, newest first", None, PageOf(serializers.AnnouncementSerializer))
    def list(self, request: Request, club_id: str) -> Response:
        selectors.require_member(self.club, self.user)
        return self.paged(selectors.announcements(self.club), serializers.AnnouncementSerializer, "-pk")

    @route("Staff: announce", serializers.AnnouncementRequest, serializers.AnnouncementSerializer, status=201)
    def create(self, request: Request, club_id: str) -> Response:
        posted = clubs.announce(self.club, self.user, **serializers.AnnouncementRequest.parse(request.data))
        return Response(serializers.AnnouncementSerializer(posted).data, status=HTTPStatus.CREATED)

    @route("Staff: take an announcement down", None, None)
    @action(["POST"], detail=True)
    def retract(self, request: Request, club_id: str, pk: str) -> Response:
        clubs.retract(self.club, self.user, int(pk))
        return no_content()
