from rest_framework import serializers

from accounts.api.serializers import AdmissionSerializer, ConfirmationRequest, DeviceRequest
from accounts.common.api import RequestBody
from accounts.common.errors import MAX_TYPED_LENGTH
from accounts.wechat.models import App
from accounts.wechat.services.client import MAX_CODE


class WeChatCodeRequest(RequestBody):
    # The codes of the two kinds of page are not taken here, where no `state` would tie them to a browser.
    app = serializers.ChoiceField(
        [App.MINI_PROGRAM.value, App.APP.value], default=App.MINI_PROGRAM.value, help_text="Where the code is from."
    )
    code = serializers.CharField(max_length=MAX_CODE, help_text="From `wx.login`, or from WeChat's SDK. It works once.")


class WeChatLoginRequest(WeChatCodeRequest, DeviceRequest):
    display_name = serializers.CharField(
        max_length=MAX_TYPED_LENGTH,
        allow_blank=True,
        default="",
        help_text="Only for a new account. WeChat does not tell us the nickname of a mini-program's user.",
    )
    merge_slip_account = serializers.BooleanField(
        default=False,
        help_text="If this request comes from an account that a slip logged in to, keep that account's history. "
        "Ask the user first: on a shared phone it may be somebody else's.",
    )


class WeChatLinkRequest(WeChatCodeRequest, ConfirmationRequest):
    pass


class WeChatAdmissionSerializer(AdmissionSerializer):
    is_new = serializers.BooleanField(help_text="Whether this log-in signed the person up.")


class WeChatLinkSerializer(serializers.Serializer[None]):
    linked_at = serializers.DateTimeField(allow_null=True, help_text="Null if WeChat is not linked.")
    has_password = serializers.BooleanField(help_text="If false, WeChat is the only way to log in.")
