from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import names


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
