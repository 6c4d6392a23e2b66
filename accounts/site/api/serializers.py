from importlib.metadata import version
from typing import Final

from django.conf import settings
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from accounts.site.models import SiteSettings

_VERSION: Final = version("dizhu")
# Every site of this version has these. A client looks for them to tell it from an older one.
_BUILT_IN: Final = (
    "clubs",
    "daily",
    "friends",
    "ladder",
    "puzzles",
    "quick_match",
    "real_cards",
    "teams",
    "tournaments",
)
_OPTIONAL: Final = (
    "guests",
    "nightly",
    "sign_up",
    "wechat_app",
    "wechat_mini_program",
    "wechat_official_account",
    "wechat_website",
)


class SiteSerializer(serializers.Serializer[SiteSettings]):
    name = serializers.CharField(help_text="The name that the operator gave the site.")
    announcement = serializers.CharField(allow_blank=True, help_text="A message for everybody, or empty.")
    sign_up_open = serializers.BooleanField(help_text="Whether the site takes new members.")
    guests_allowed = serializers.BooleanField(help_text="Whether a visitor may play without signing up.")
    maintenance = serializers.BooleanField(help_text="While true, no table, deal or round starts.")
    nightly = serializers.BooleanField(help_text="Whether an open tournament is held every night.")
    nightly_at = serializers.CharField(help_text="When it starts in the site's time zone, such as `20:30:00`.")
    icp_number = serializers.CharField(allow_blank=True, help_text="The site's ICP filing number, or empty.")
    terms = serializers.CharField(allow_blank=True, help_text="The terms of use, as plain text.")
    version = serializers.SerializerMethodField(help_text="The version of Dizhu that the site runs, such as `0.2.0`.")
    features = serializers.SerializerMethodField(help_text="What the site offers now. Ignore any that you do not know.")

    def get_version(self, site: SiteSettings) -> str:
        return _VERSION

    @extend_schema_field(serializers.ListField(child=serializers.ChoiceField(_BUILT_IN + _OPTIONAL)))
    def get_features(self, site: SiteSettings) -> list[str]:
        switches = {"guests": site.guests_allowed, "nightly": site.nightly, "sign_up": site.sign_up_open}
        switched_on = [name for name, is_on in switches.items() if is_on]
        return sorted([*_BUILT_IN, *switched_on, *(f"wechat_{app}" for app in settings.DIZHU_WECHAT_APPS)])
