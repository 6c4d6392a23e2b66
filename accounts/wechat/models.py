from enum import StrEnum
from typing import Final

from django.db import models
from django.utils import timezone

from accounts.models import User

MAX_ID: Final = 128
ALL_APPS: Final = ""  # the `app_id` of a unionid


class App(StrEnum):
    """The kinds of app that WeChat knows. The operator registers each one separately."""

    OFFICIAL_ACCOUNT = "official_account"  # for pages in WeChat's own browser
    WEBSITE = "website"  # for a QR code in other browsers
    MINI_PROGRAM = "mini_program"
    APP = "app"


class Identity(models.Model):
    """An id by which WeChat knows an account's owner: their openid in one app, or their unionid in all of them.

    A unionid has a row of its own, so that one constraint also stops two apps from making two accounts at once.
    """

    user = models.ForeignKey(User, models.CASCADE, related_name="wechat_identities")
    app_id = models.CharField(max_length=MAX_ID, blank=True)
    value = models.CharField(max_length=MAX_ID)
    linked_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["app_id", "value"], name="one_account_for_a_wechat_id")]

    def __str__(self) -> str:
        return f"#{self.pk}"
