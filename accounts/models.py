from typing import Any, ClassVar, Final

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import names

MAX_DEVICE_NAME: Final = 100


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
    date_joined = models.DateTimeField(default=timezone.now, editable=False)
    erased_at = models.DateTimeField(null=True, blank=True, editable=False)  # the row stays, for others' histories
    socket_epoch = models.PositiveIntegerField(default=0, db_default=0, editable=False)  # raised to close them all

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "username"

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
