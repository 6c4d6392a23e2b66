from typing import Final

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from tables.chat.wording import PRESETS

MAX_COMMENT: Final = 500


class Report(models.Model):
    """One user's complaint about another user (the subject) at one table."""

    class Reason(models.TextChoices):
        ABUSE = "abuse", pgettext_lazy("report", "Abuse or spam")
        COLLUSION = "collusion", pgettext_lazy("report", "Cheating together")
        STALLING = "stalling", pgettext_lazy("report", "Spoiling the game")
        NAME = "name", pgettext_lazy("report", "Offensive name")
        OTHER = "other", pgettext_lazy("report", "Something else")

    class Status(models.TextChoices):
        OPEN = "open", pgettext_lazy("report", "Open")
        UPHELD = "upheld", pgettext_lazy("report", "Upheld")
        DISMISSED = "dismissed", pgettext_lazy("report", "Dismissed")

    reporter = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+", verbose_name=_("reported by")
    )
    subject = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", verbose_name=_("player"))
    table = models.ForeignKey("tables.Table", models.CASCADE, related_name="+")
    hand = models.ForeignKey("tables.Hand", models.CASCADE, null=True, related_name="+")  # null before the first deal
    reason = models.CharField(_("reason"), max_length=16, choices=Reason)
    comment = models.TextField(blank=True)
    subject_name = models.TextField()  # the subject's name when the report was sent
    created_at = models.DateTimeField(_("time"), default=timezone.now)

    status = models.CharField(pgettext_lazy("report", "status"), max_length=16, choices=Status, default=Status.OPEN)
    closed_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    closed_at = models.DateTimeField(null=True)

    class Meta:
        verbose_name = _("report")
        verbose_name_plural = _("reports")
        indexes = [models.Index(fields=["id"], condition=Q(status="open"), name="reports_open")]

    def __str__(self) -> str:
        return f"#{self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("moderation:report", args=[self.pk])

    @property
    def current_name(self) -> str:
        """The subject's name now, or the name in the report if they have deleted their account."""
        return self.subject_name if self.subject.erased_at else self.subject.display_name

    @property
    def is_open(self) -> bool:
        return self.status == self.Status.OPEN


class QuotedLine(models.Model):
    """A copy of a chat line, kept with a report. It stays when old chat is deleted."""

    report = models.ForeignKey(Report, models.CASCADE, related_name="lines")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    preset = models.CharField(max_length=32, blank=True)
    text = models.TextField(blank=True)
    said_at = models.DateTimeField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.text or str(PRESETS.get(self.preset, "…"))


class Finding(models.Model):
    """A stored sign of collusion between two users. Moderators see it; it has no automatic effect."""

    class Kind(models.TextChoices):
        TOGETHER = "together", _("Often matched together")
        FLOW = "flow", _("Points flow one way")
        SOFT_PLAY = "soft_play", _("Much worse against one opponent")

    kind = models.CharField(max_length=16, choices=Kind)
    first = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")  # who loses, if either does
    second = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    # These four fields are copied from a `collusion.Sign`, which explains them.
    sample = models.PositiveIntegerField()
    observed = models.FloatField()
    expected = models.FloatField()
    strength = models.FloatField()
    found_at = models.DateTimeField(default=timezone.now)
    dismissed_at_sample = models.PositiveIntegerField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["kind", "first", "second"], name="one_finding_of_a_kind")]

    def __str__(self) -> str:
        return f"{self.kind}: users {self.first_id} and {self.second_id}"
