from rest_framework import serializers

from accounts.site.models import SiteSettings


class SiteSerializer(serializers.Serializer[SiteSettings]):
    name = serializers.CharField()
    announcement = serializers.CharField(allow_blank=True)
    sign_up_open = serializers.BooleanField()
    guests_allowed = serializers.BooleanField()
    maintenance = serializers.BooleanField(help_text="While true, no table, deal or round starts.")
    nightly = serializers.BooleanField(help_text="Whether an open tournament is held every night.")
    nightly_at = serializers.TimeField(help_text="When it starts, in the site's time zone.")
    icp_number = serializers.CharField(allow_blank=True)
    terms = serializers.CharField(allow_blank=True)
