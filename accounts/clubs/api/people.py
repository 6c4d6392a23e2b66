"""A club's members, its applicants, and what is announced to them."""

from http import HTTPStatus

from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.clubs import access, listing
from accounts.clubs.api import serializers
from accounts.clubs.api.base import ClubRoutes, done
from accounts.clubs.services import announcements, joining, roles
from accounts.site.paging import PageOf
from accounts.site.shapes import route


class Members(ClubRoutes):
    """`id` is a user's."""

    @route("The members", None, PageOf(serializers.MembershipSerializer), parameters=[serializers.SearchQuery])
    def list(self, request: Request, club_id: str) -> Response:
        access.require_member(self.club, self.user)
        found = listing.memberships(self.club, request.query_params.get("q", ""))
        return self.paged(found, serializers.MembershipSerializer)

    @route("Owner: make a member an organiser", None, serializers.MembershipSerializer)
    @action(["POST"], detail=True)
    def promote(self, request: Request, club_id: str, pk: str) -> Response:
        roles.promote(self.club, self.user, int(pk))
        return self._membership(pk)

    @route("Owner: make an organiser a member", None, serializers.MembershipSerializer)
    @action(["POST"], detail=True)
    def demote(self, request: Request, club_id: str, pk: str) -> Response:
        roles.demote(self.club, self.user, int(pk))
        return self._membership(pk)

    @route("Owner: hand the club over", None, serializers.MembershipSerializer)
    @action(["POST"], detail=True)
    def transfer(self, request: Request, club_id: str, pk: str) -> Response:
        roles.transfer(self.club, self.user, int(pk))
        return self._membership(pk)

    @route("Staff: remove a member", None, None)
    @action(["POST"], detail=True)
    def remove(self, request: Request, club_id: str, pk: str) -> Response:
        roles.remove(self.club, self.user, int(pk))
        return done()

    def _membership(self, user_id: str) -> Response:
        return Response(serializers.MembershipSerializer(roles.member(self.club, int(user_id))).data)


class Applications(ClubRoutes):
    """`id` is a user's."""

    @route("Staff: who has applied", None, PageOf(serializers.ApplicationSerializer))
    def list(self, request: Request, club_id: str) -> Response:
        access.require_staff(self.club, self.user)
        return self.paged(listing.applications(self.club), serializers.ApplicationSerializer)

    @route("Staff: admit an applicant", None, None)
    @action(["POST"], detail=True)
    def approve(self, request: Request, club_id: str, pk: str) -> Response:
        joining.answer(self.club, self.user, int(pk), approve=True)
        return done()

    @route("Staff: turn an applicant down", None, None)
    @action(["POST"], detail=True)
    def decline(self, request: Request, club_id: str, pk: str) -> Response:
        joining.answer(self.club, self.user, int(pk), approve=False)
        return done()


class Announcements(ClubRoutes):
    @route("The announcements, newest first", None, PageOf(serializers.AnnouncementSerializer))
    def list(self, request: Request, club_id: str) -> Response:
        access.require_member(self.club, self.user)
        return self.paged(listing.announcements(self.club), serializers.AnnouncementSerializer, "-pk")

    @route("Staff: announce", serializers.AnnouncementRequest, serializers.AnnouncementSerializer, status=201)
    def create(self, request: Request, club_id: str) -> Response:
        posted = announcements.announce(self.club, self.user, **serializers.AnnouncementRequest.parse(request.data))
        return Response(serializers.AnnouncementSerializer(posted).data, status=HTTPStatus.CREATED)

    @route("Staff: take an announcement down", None, None)
    @action(["POST"], detail=True)
    def retract(self, request: Request, club_id: str, pk: str) -> Response:
        announcements.retract(self.club, self.user, int(pk))
        return done()
