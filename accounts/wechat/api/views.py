from http import HTTPStatus

from django.contrib.auth import SESSION_KEY
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts import names
from accounts.api.serializers import ConfirmationRequest
from accounts.api.views import PublicView
from accounts.models import User
from accounts.selectors import user_of
from accounts.services import browsers, passwords
from accounts.wechat import selectors
from accounts.wechat.api import serializers
from accounts.wechat.services import client, identities


def _link_of(user: User) -> Response:
    return Response({"linked_at": selectors.linked_at(user), "has_password": user.has_usable_password()})


class WeChatLoginView(PublicView):
    serializer_class = serializers.WeChatLoginRequest

    @extend_schema(request=serializer_class, responses=serializers.WeChatAdmissionSerializer)
    def post(self, request: Request) -> Response:
        """Logs in or signs up with a code from WeChat. If a guest's token is sent, the guest keeps their history."""
        fields = self.read()
        display_name = names.clean_display_name(fields["display_name"])  # before the code is used up
        person = client.identify(request, fields["app"], fields["code"])
        user, is_new = identities.find_or_create(
            request, person, display_name=display_name, merge_slip_account=self._merge_slip_account
        )
        if is_new and request.session.get(SESSION_KEY) == str(user.pk):  # signing up would end the guest's session
            browsers.stay_logged_in(request, user)
        response = self.admit(user)
        response.data["is_new"] = is_new
        return response


class WeChatView(APIView):
    @extend_schema(responses=serializers.WeChatLinkSerializer)
    def get(self, request: Request) -> Response:
        """Whether WeChat is linked to your account, and whether you also have a password."""
        return _link_of(user_of(request))


class WeChatLinkView(APIView):
    @extend_schema(request=serializers.WeChatLinkRequest, responses=serializers.WeChatLinkSerializer)
    def post(self, request: Request) -> Response:
        """Links WeChat to your account. A guest uses `auth/wechat/` instead."""
        user, fields = user_of(request), serializers.WeChatLinkRequest.read(request)
        passwords.confirm(request, user, fields["current_password"])
        identities.link(user, client.identify(request, fields["app"], fields["code"]))
        return _link_of(user)


class WeChatUnlinkView(APIView):
    @extend_schema(request=ConfirmationRequest, responses=serializers.WeChatLinkSerializer)
    def post(self, request: Request) -> Response:
        """Unlinks WeChat, and logs out every device but this one. Your account must have a password."""
        user = user_of(request)
        identities.unlink(request, user, **ConfirmationRequest.read(request), keeping=request.auth)
        if request.auth is None:
            browsers.stay_logged_in(request, user)
        return _link_of(user)


class WeChatConfirmView(APIView):
    @extend_schema(request=serializers.WeChatCodeRequest, responses={204: None})
    def post(self, request: Request) -> Response:
        """Proves who you are by WeChat. For ten minutes, this token may send an empty `current_password`."""
        person = client.identify(request, **serializers.WeChatCodeRequest.parse(request.data))
        identities.confirm(request, user_of(request), person)
        return Response(status=HTTPStatus.NO_CONTENT)
