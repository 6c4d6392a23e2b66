from typing import Any, ClassVar, Final

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts import names
from accounts.avatars import avatar_url, default_avatar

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
    """A member or a guest. A guest who signs up keeps the same row, and therefore their history."""

    username = models.CharField(_("username"), max_length=names.MAX_LENGTH, unique=True)
    # The username, case-folded in Python because SQLite folds only ASCII. Folding can turn one letter into three.
    username_key = models.CharField(max_length=3 * names.MAX_LENGTH, unique=True, editable=False)
    display_name = models.CharField(_("display name"), max_length=names.MAX_DISPLAY_CODE_POINTS, blank=True)
    chosen_avatar = models.CharField(max_length=16, blank=True, db_default="", editable=False)  # an `Avatar`
    recovery_digest = models.CharField(max_length=64, blank=True, editable=False)
    is_guest = models.BooleanField(default=False)
    is_bot = models.BooleanField(default=False, db_default=False)
    is_active = models.BooleanField(default=True)
    is_staff = models.BooleanField(default=False)
    is_moderator = models.BooleanField(_("moderator"), default=False, db_default=False)  # gives no staff rights
    date_joined = models.DateTimeField(_("Created"), default=timezone.now, editable=False)
    erased_at = models.DateTimeField(null=True, blank=True, editable=False)  # when the account was deleted
    socket_epoch = models.PositiveIntegerField(default=0, db_default=0, editable=False)  # add 1 to close sockets
    # The admin or organiser who issued the latest recovery code or slip for this account.
    code_issuer = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, editable=False, related_name="+")
    # Table id to the number of the deal that was in play when that code was used, whose cards stay hidden from this
    # account. None means every deal at that table.
    withheld_deals = models.JSONField(default=dict, blank=True, editable=False)
    # The account that this guest logged in to. The guest's row keeps only the seats at tables where both played.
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

    @property
    def avatar(self) -> str:
        return self.chosen_avatar or default_avatar(self.pk)

    @property
    def avatar_url(self) -> str:
        return avatar_url(self.avatar)

    @property
    def roster_club_id(self) -> str | None:
        """The club whose roster lists this user, if there is one."""
        return self.roster_entry.club_id if hasattr(self, "roster_entry") else None

    @property
    def is_roster_guest(self) -> bool:
        """Whether a club's roster created this account, and its owner has not signed up yet. They log in by a slip."""
        return self.is_guest and self.roster_club_id is not None


class Device(models.Model):
    """The name of an API token in its owner's list of devices."""

    token = models.OneToOneField("knox.AuthToken", models.CASCADE, primary_key=True, related_name="device")
    name = models.CharField(max_length=MAX_DEVICE_NAME)

    def __str__(self) -> str:
        return self.name


class Browser(models.Model):
    """A logged-in browser. It links a session to its user, which Django's session table does not do."""

    session = models.OneToOneField("sessions.Session", models.CASCADE, related_name="browser")
    user = models.ForeignKey(User, models.CASCADE, related_name="browsers")
    user_agent = models.CharField(max_length=MAX_USER_AGENT, blank=True)
    last_used_at = models.DateTimeField()  # updated at most once an hour

    def __str__(self) -> str:
        return self.user_agent


class SanctionQuerySet(models.QuerySet["Sanction"]):
    def in_force(self) -> "SanctionQuerySet":
        """The sanctions that apply now. The one that ends last comes first."""
        running = self.filter(Q(until=None) | Q(until__gt=timezone.now()), ended_at=None)
        return running.order_by(models.F("until").desc(nulls_first=True), "-pk")

    def barring(self) -> "SanctionQuerySet":
        """Suspensions and bans. A user under either is *barred*."""
        return self.filter(kind__in=Sanction.BARRING)


class Sanction(models.Model):
    """A moderator's penalty. Change it only through `accounts.sanctions.services`, which updates `User.is_active`."""

    class Kind(models.TextChoices):
        MUTE = "mute", pgettext_lazy("sanction", "Mute")
        RENAME = "rename", pgettext_lazy("sanction", "Rename")
        SUSPENSION = "suspension", pgettext_lazy("sanction", "Suspend")
        BAN = "ban", pgettext_lazy("sanction", "Ban")

    BARRING: Final = (Kind.SUSPENSION, Kind.BAN)

    user = models.ForeignKey(User, models.CASCADE, related_name="sanctions", verbose_name=_("player"))
    kind = models.CharField(_("sanction"), max_length=16, choices=Kind)
    reason = models.CharField(_("reason"), max_length=MAX_REASON)  # shown to the sanctioned user
    # For a rename: the display name before it and after it.
    former_name = models.CharField(max_length=names.MAX_DISPLAY_CODE_POINTS, blank=True)
    given_name = models.CharField(max_length=names.MAX_DISPLAY_CODE_POINTS, blank=True)
    imposed_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+", verbose_name=_("done by"))
    imposed_at = models.DateTimeField(_("time"), default=timezone.now)
    until = models.DateTimeField(_("until"), null=True)
    ended_at = models.DateTimeField(null=True)  # when it was lifted, or its expiry reactivated the account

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
        """The message that the sanctioned user reads."""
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
