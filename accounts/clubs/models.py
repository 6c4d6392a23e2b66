import secrets

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts import names

MAX_DESCRIPTION_LENGTH = 500
MAX_ANNOUNCEMENT_LENGTH = 2000
MAX_NOTE_LENGTH = 100
# No two of these characters look alike, so a code can be read aloud or copied from paper.
CODE_ALPHABET = "23456789ABCDEFGHJKMNPQRSTVWXYZ"


def new_club_id() -> str:
    return secrets.token_hex(10)


def new_invite_code() -> str:
    return get_random_string(10, CODE_ALPHABET)


class Admission(models.TextChoices):
    OPEN = "open", pgettext_lazy("admission", "Open")
    APPROVAL = "approval", pgettext_lazy("admission", "By approval")
    INVITATION = "invitation", pgettext_lazy("admission", "By invitation")


class Role(models.TextChoices):
    OWNER = "owner", pgettext_lazy("club role", "Owner")
    ORGANISER = "organiser", pgettext_lazy("club role", "Organiser")
    MEMBER = "member", pgettext_lazy("club role", "Member")


STAFF_ROLES = (Role.OWNER, Role.ORGANISER)


class Club(models.Model):
    id = models.CharField(primary_key=True, max_length=20, default=new_club_id, editable=False)
    name = models.CharField(_("Club name"), max_length=names.MAX_DISPLAY_CODE_POINTS)
    description = models.TextField(_("Description"), blank=True)
    admission = models.CharField(_("Admission"), max_length=10, choices=Admission, default=Admission.INVITATION)
    invite_code = models.CharField(max_length=10, unique=True, default=new_invite_code, editable=False)
    # Maps a game's name to {"rules": {...}, "options": {...}}. `tournaments` reads and validates it.
    house_rules = models.JSONField(default=dict, blank=True)
    season_start = models.DateField(null=True, blank=True)
    created_at = models.DateTimeField(_("Created"), default=timezone.now, editable=False)
    # A closed club is read-only: its members can still see its history.
    closed_at = models.DateTimeField(pgettext_lazy("club", "Closed"), null=True, blank=True)

    class Meta:
        verbose_name = _("Club")
        verbose_name_plural = _("Clubs")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("clubs:home", args=[self.pk])

    @property
    def is_open(self) -> bool:
        return self.admission == Admission.OPEN and not self.closed_at

    @property
    def is_findable(self) -> bool:
        return self.admission != Admission.INVITATION and not self.closed_at


class Membership(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="memberships")
    # Protected, so that deleting an account can never leave a living club without its owner.
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="memberships")
    role = models.CharField(max_length=10, choices=Role, default=Role.MEMBER)
    # Their team or department on the latest roster that named one. A tournament's teams can be made from it.
    team = models.CharField(max_length=names.MAX_DISPLAY_CODE_POINTS, blank=True)
    joined_at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["club", "user"], name="one_membership_per_person"),
            models.UniqueConstraint(fields=["club"], condition=models.Q(role="owner"), name="one_owner_per_club"),
        ]

    def __str__(self) -> str:
        return f"{self.user} in {self.club}"

    @property
    def is_owner(self) -> bool:
        return self.role == Role.OWNER

    @property
    def is_staff(self) -> bool:
        return self.role in STAFF_ROLES


class Application(models.Model):
    """A request to join a club that admits by approval. It is deleted once answered."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="applications")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="club_applications")
    note = models.CharField(max_length=MAX_NOTE_LENGTH, blank=True)
    tournament = models.CharField(max_length=12, blank=True, default="")  # the id of one that they asked to enter
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "user"], name="one_application_per_person")]

    def __str__(self) -> str:
        return f"{self.user} to {self.club}"


class Announcement(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="announcements")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    text = models.TextField()
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    def __str__(self) -> str:
        return self.text


class RosterEntry(models.Model):
    """Links an account to the club whose roster created it. Only that club can issue a slip for the account."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="roster")
    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="roster_entry")
    # The name as it was imported, so that the next import recognises a person who has changed their display name.
    name = models.CharField(max_length=names.MAX_DISPLAY_CODE_POINTS)
    note = models.CharField(max_length=MAX_NOTE_LENGTH, blank=True)
    # The last digits of the row's phone, staff or student number, by kind. They distinguish people with the same name.
    identifiers = models.JSONField(default=dict, blank=True)
    slip_digest = models.CharField(max_length=64, blank=True, db_index=True)
    slip_issuer = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    claimed_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        verbose_name_plural = "roster entries"

    def __str__(self) -> str:
        return self.name

    @property
    def was_claimed(self) -> bool:
        """Whether anybody has ever logged in to the account. `claimed_at` covers only the latest slip."""
        return bool(self.claimed_at or self.user.last_login)

    @property
    def has_slip(self) -> bool:
        """Whether a slip has been issued and still works."""
        return bool(self.slip_digest) and self.claimed_at is None
