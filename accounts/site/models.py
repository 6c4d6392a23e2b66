from datetime import time, timedelta
from typing import Final

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


class AuditEntry(models.Model):
    """One action by staff or a moderator. `write_audit_log` creates it, and it is never changed."""

    at = models.DateTimeField(_("time"), default=timezone.now)
    actor = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+", verbose_name=_("done by")
    )
    action = models.CharField(_("action"), max_length=64, db_index=True)
    target_type = models.CharField(max_length=64, blank=True)  # a model's label, such as "accounts.user"
    target_id = models.CharField(max_length=64, blank=True, db_index=True)
    details = models.JSONField(_("details"), default=dict)

    class Meta:
        verbose_name = _("audit entry")
        verbose_name_plural = _("audit log")

    def __str__(self) -> str:
        return f"#{self.pk}"


class SiteSettings(models.Model):
    """The settings that an admin changes while the site runs. Read its one row with `current_settings`."""

    name = models.CharField(_("Site name"), max_length=20, default="Dizhu")
    announcement = models.TextField(
        _("Announcement"), max_length=500, blank=True, help_text=_("Shown at the top of the site’s pages.")
    )
    sign_up_open = models.BooleanField(
        _("Anyone may sign up"), default=True, help_text=_("A club’s roster can create accounts either way.")
    )
    guests_allowed = models.BooleanField(
        _("Visitors may play as guests"), default=True, help_text=_("Those who are guests already can carry on.")
    )
    maintenance = models.BooleanField(
        _("Maintenance mode"),
        default=False,
        help_text=_("Hands in play finish. No table, deal or round starts until you turn this off."),
    )
    nightly = models.BooleanField(
        _("Hold a nightly open tournament"),
        default=False,
        help_text=_("It is on the front page, so that players come at the same hour. Bots fill the spare seats."),
    )
    nightly_at = models.TimeField(
        _("The nightly open starts at"),
        default=time(20, 30),
        help_text=_("In the site’s time zone. A night that somebody has entered keeps its time."),
    )
    icp_number = models.CharField(
        _("ICP number"), max_length=60, blank=True, help_text=_("Shown in the footer, with a link to the register.")
    )
    terms = models.TextField(
        _("Terms of use"), max_length=20_000, blank=True, help_text=_("Plain text. The footer links to it.")
    )
    blocked_words = models.TextField(
        _("Blocked words"),
        max_length=200_000,
        blank=True,
        help_text=_("One on each line. They apply to new names, club and tournament texts, and chat."),
    )

    class Meta:
        verbose_name = verbose_name_plural = _("site settings")
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_site")]

    def __str__(self) -> str:
        return self.name


class SetupLink(models.Model):
    """A one-time link that creates the first admin. Only a digest of its secret is stored."""

    digest = models.CharField(primary_key=True, max_length=64)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"until {self.expires_at}"


class StoredAnswer(models.Model):
    """The encrypted response to a request, in case it is sent again. See `accounts.idempotency`."""

    LIFETIME: Final = timedelta(days=1)

    id = models.CharField(primary_key=True, max_length=64)
    encrypted = models.TextField()
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"until {self.expires_at}"
