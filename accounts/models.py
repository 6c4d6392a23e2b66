from typing import Any, ClassVar, Final

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts import names

MAX_DEVICE_NAME: Final = 100
MAX_REASON: Final = 200
MAX_USER_AGENT: Final = 300


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username_key=names.key_of(username or ""))

    def create_user(self, username: str, password: str | None = None, **fields: Any) -> "User":
        user = self.model(username=names.normalize(username), **fields)
        user.set_password(password)
        user.save(using=self._db)
        return user

    def create_superuser(self, username: str, password: str | None = None, **fields: Any) -> "User":
        return self.create_user(username, password, is_staff=True, is_superuser=True, **fields)


class User(AbstractBaseUser, PermissionsMixin):
    """A member or a guest. A guest who signs up keeps this row, and so their history."""

    username = models.CharField(_("username"), max_length=names.MAX_LENGTH, unique=True)
    # Folded in Python, because SQLite knows the case of ASCII only. Folding may triple a letter.
    username_key = models.CharField(max_length=3 * names.MAX_LENGTH, unique=True, editable=False)
    display_name = models.CharField(_("display name"), max_length=names.MAX_DISPLAY_CODE_POINTS, blank=True)
    recovery_digest = models.CharField(max_length=64, blank=True, editable=False)
    is_guest = models.BooleanField(default=False)
    is_bot = models.BooleanField(default=False, db_default=False)
    is_active = models.BooleanField(default=True)
    is_staff = models.BooleanField(default=False)
    is_moderator = models.BooleanField(_("moderator"), default=False, db_default=False)  # not staff: see `sanctions`
    date_joined = models.DateTimeField(_("Created"), default=timezone.now, editable=False)
    erased_at = models.DateTimeField(null=True, blank=True, editable=False)  # the row stays, for others' histories
    socket_epoch = models.PositiveIntegerField(default=0, db_default=0, editable=False)  # raised to close them all
    # The admin or organiser who last made a code that opens this account.
    code_issuer = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, editable=False, related_name="+")
    # By table, the number of the deal that was in play when that code was used. None stands for every deal.
    withheld_deals = models.JSONField(default=dict, blank=True, editable=False)
    # For a guest who logged in to another account. The row stays wherever both of them played.
    merged_into = models.ForeignKey(
        "self", models.SET_NULL, null=True, blank=True, editable=False, related_name="merged_guests"
    )

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "username"

    class Meta:
        verbose_name = _("User")
        verbose_name_plural = _("Users")
        indexes = [models.Index(fields=["date_joined"], name="users_by_joining")]

    def __str__(self) -> str:
        return self.display_name

    def save(self, **options: Any) -> None:
        self.username_key = names.key_of(self.username)
        self.display_name = self.display_name or self.username
        if "username" in (options.get("update_fields") or ()):
            options["update_fields"] = {*options["update_fields"], "username_key"}
        super().save(**options)


class Device(models.Model):
    """What a token is called in its owner's list."""

    token = models.OneToOneField("knox.AuthToken", models.CASCADE, primary_key=True, related_name="device")
    name = models.CharField(max_length=MAX_DEVICE_NAME)

    def __str__(self) -> str:
        return self.name


class Browser(models.Model):
    """Whose a session is, which Django's own table does not say."""

    session = models.OneToOneField("sessions.Session", models.CASCADE, related_name="browser")
    user = models.ForeignKey(User, models.CASCADE, related_name="browsers")
    user_agent = models.CharField(max_length=MAX_USER_AGENT, blank=True)
    last_used_at = models.DateTimeField()  # to within an hour

    def __str__(self) -> str:
        return self.user_agent


class SanctionQuerySet(models.QuerySet["Sanction"]):
    def in_force(self) -> "SanctionQuerySet":
        """The one that ends last comes first."""
        running = self.filter(Q(until=None) | Q(until__gt=timezone.now()), ended_at=None)
        return running.order_by(models.F("until").desc(nulls_first=True), "-pk")

    def barring(self) -> "SanctionQuerySet":
        return self.filter(kind__in=Sanction.BARRING)


class Sanction(models.Model):
    """Changed only through `accounts.sanctions`, which keeps `User.is_active` in step."""

    class Kind(models.TextChoices):
        MUTE = "mute", pgettext_lazy("sanction", "Mute")
        RENAME = "rename", pgettext_lazy("sanction", "Rename")
        SUSPENSION = "suspension", pgettext_lazy("sanction", "Suspend")
        BAN = "ban", pgettext_lazy("sanction", "Ban")

    BARRING: Final = (Kind.SUSPENSION, Kind.BAN)

    user = models.ForeignKey(User, models.CASCADE, related_name="sanctions", verbose_name=_("player"))
    kind = models.CharField(_("sanction"), max_length=16, choices=Kind)
    reason = models.CharField(_("reason"), max_length=MAX_REASON)  # the person is shown it
    former_name = models.CharField(max_length=names.MAX_DISPLAY_CODE_POINTS, blank=True)  # both for a rename
    given_name = models.CharField(max_length=names.MAX_DISPLAY_CODE_POINTS, blank=True)
    imposed_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+", verbose_name=_("done by"))
    imposed_at = models.DateTimeField(_("time"), default=timezone.now)
    until = models.DateTimeField(_("until"), null=True)
    ended_at = models.DateTimeField(null=True)  # when it was lifted, or when the account was let back in

    objects = SanctionQuerySet.as_manager()

    class Meta:
        verbose_name = _("sanction")
        verbose_name_plural = _("sanctions")
        indexes = [
            models.Index(
                fields=["until"], condition=Q(kind__in=["suspension", "ban"], ended_at=None), name="bars_running"
            )
        ]

    def __str__(self) -> str:
        return f"#{self.pk}"

    @property
    def is_in_force(self) -> bool:
        return self.ended_at is None and (self.until is None or self.until > timezone.now())

    @property
    def was_lifted(self) -> bool:
        return self.ended_at is not None and (self.until is None or self.ended_at < self.until)

    @property
    def explanation(self) -> str:
        """For the person under it."""
        what = {
            self.Kind.MUTE: _("A moderator has muted you."),
            self.Kind.RENAME: _("A moderator has changed your name, and you cannot change it for now."),
            self.Kind.SUSPENSION: _("This account is suspended."),
            self.Kind.BAN: _("This account is banned."),
        }[self.Kind(self.kind)]
        facts = {"what": what, "reason": self.reason}
        if self.until is None:
            return _("%(what)s Reason: %(reason)s") % facts
        until = f"{timezone.localtime(self.until):%Y-%m-%d %H:%M}"
        return _("%(what)s This ends at %(until)s. Reason: %(reason)s") % {**facts, "until": until}
