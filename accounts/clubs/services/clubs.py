"""Founding a club, and changing its settings."""

from datetime import date
from typing import TypedDict, Unpack

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.clubs import access
from accounts.clubs.models import MAX_DESCRIPTION_LENGTH, Admission, Club, Membership, Role, new_invite_code
from accounts.clubs.services.locking import locked
from accounts.clubs.services.texts import clean_club_name, clean_text
from accounts.models import User
from accounts.sanctions.standing import lock_active
from accounts.site.errors import Forbidden
from accounts.site.fields import InvalidField

_EARLIEST_SEASON = date(2000, 1, 1)


class Settings(TypedDict, total=False):
    name: str
    description: str
    admission: str
    season_start: date | None


def create_club(
    owner: User,
    name: str,
    description: str = "",
    admission: str = Admission.INVITATION,
    season_start: date | None = None,
) -> Club:
    if owner.is_guest:
        raise Forbidden("sign_up_required", _("Please sign up before you create a club."))
    settings = _clean(Settings(name=name, description=description, admission=admission, season_start=season_start))
    with transaction.atomic():
        lock_active(owner)
        club = Club.objects.create(**settings)
        Membership.objects.create(club=club, user=owner, role=Role.OWNER)
    return club


def change_settings(club: Club, by: User, **changes: Unpack[Settings]) -> None:
    """What is not named stays as it is."""
    with locked(club):
        access.require_staff(club, by)
        Club.objects.filter(pk=club.pk).update(**_clean(changes))
    club.refresh_from_db()


def renew_invitation(club: Club, by: User) -> None:
    """The old code, link and QR code stop working."""
    with locked(club):
        access.require_staff(club, by)
        club.invite_code = new_invite_code()
        club.save(update_fields=["invite_code"])


def _clean(typed: Settings) -> Settings:
    settings = typed.copy()
    if "name" in settings:
        settings["name"] = clean_club_name(settings["name"])
    if "description" in settings:
        settings["description"] = clean_text("description", settings["description"], MAX_DESCRIPTION_LENGTH)
    if (start := settings.get("season_start")) and start < _EARLIEST_SEASON:
        raise InvalidField("season_start", "season_too_early", _("That is too long ago. Please check the year."))
    return settings
