"""A club's members, its applicants, and what is announced to them."""

from http import HTTPStatus

from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.clubs import access, listing
from accounts.clubs.api import serializers
from accounts.clubs.api.base import ClubRoutes, done
from accounts.clubs.services import announcements, joining, roles


class Members(ClubRoutes):
    """`pk` is a user's id."""

    def list(self, request: Request, club_id: str) -> Response:
        access.require_member(self.club, self.user)
        found = listing.memberships(self.club, request.query_params.get("q", ""))
        return self.paged(found, serializers.MembershipSerializer)

    @action(["POST"], detail=True)
    def promote(self, request: Request, club_id: str, pk: str) -> Response:
        roles.promote(self.club, self.user, int(pk))
        return self._membership(pk)

    @action(["POST"], detail=True)
    def demote(self, request: Request, club_id: str, pk: str) -> Response:
        roles.demote(self.club, self.user, int(pk))
        return self._membership(pk)

    @action(["POST"], detail=True)
    def transfer(self, request: Request, club_id: str, pk: str) -> Response:
        roles.transfer(self.club, self.user, int(pk))
        return self._membership(pk)

    @action(["POST"], detail=True)
    def remove(self, request: Request, club_id: str, pk: str) -> Response:
        roles.remove(self.club, self.user, int(pk))
        return done()

    def _membership(self, user_id: str) -> Response:
        return Response(serializers.MembershipSerializer(roles.member(self.club, int(user_id))).data)


class Applications(ClubRoutes):
    """`pk` is a user's id."""

    def list(self, request: Request, club_id: str) -> Response:
        access.require_staff(self.club, self.user)
        return self.paged(listing.applications(self.club), serializers.ApplicationSerializer)

    @action(["POST"], detail=True)
    def approve(self, request: Request, club_id: str, pk: str) -> Response:
        joining.answer(self.club, self.user, int(pk), approve=True)
        return done()

    @action(["POST"], detail=True)
    def decline(self, request: Request, club_id: str, pk: str) -> Response:
        joining.answer(self.club, self.user, int(pk), approve=False)
        return done()


class Announcements(ClubRoutes):
    def list(self, request: Request, club_id: str) -> Response:
        access.require_member(self.club, self.user)
        return self.paged(listing.announcements(self.club), serializers.AnnouncementSerializer, "-pk")

    def create(self, request: Request, club_id: str) -> Response:
        posted = announcements.announce(self.club, self.user, **serializers.AnnouncementBody.parse(request.data))
        return Response(serializers.AnnouncementSerializer(posted).data, status=HTTPStatus.CREATED)

    @action(["POST"], detail=True)
    def retract(self, request: Request, club_id: str, pk: str) -> Response:
        announcements.retract(self.club, self.user, int(pk))
        return done()
