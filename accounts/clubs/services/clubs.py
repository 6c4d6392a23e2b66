"""Creating a club, changing its settings, posting announcements, and closing or deleting it."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from typing import TypedDict, Unpack

import regex
from django.db import transaction
from django.db.models import ProtectedError
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import names
from accounts.clubs import selectors
from accounts.clubs.models import (
    MAX_ANNOUNCEMENT_LENGTH,
    MAX_DESCRIPTION_LENGTH,
    Admission,
    Announcement,
    Club,
    Membership,
    Role,
    new_invite_code,
)
from accounts.clubs.signals import club_closing
from accounts.common.errors import Conflict, Forbidden, InvalidField
from accounts.models import User
from accounts.sanctions.selectors import require_not_muted
from accounts.sanctions.services import lock_active
from accounts.site import word_filter

# Control characters, except line breaks and tabs.
_CONTROLS = regex.compile(r"[[\p{Cc}\p{Cs}\p{Bidi_Control}]--[\n\t]]", regex.VERSION1)

_EARLIEST_SEASON = date(2000, 1, 1)


@contextmanager
def locked(club: Club) -> Iterator[Club]:
    """A transaction that locks the club and yields its current row. Check permissions inside it, so they stay true."""
    with transaction.atomic():
        yield selectors.get_club(club.pk, lock=True)  # it may have been deleted while we waited for the lock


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
    require_not_muted(owner)
    settings = _clean_settings(
        Settings(name=name, description=description, admission=admission, season_start=season_start)
    )
    with transaction.atomic():
        lock_active(owner)
        club = Club.objects.create(**settings)
        Membership.objects.create(club=club, user=owner, role=Role.OWNER)
    return club


def change_settings(club: Club, by: User, **changes: Unpack[Settings]) -> None:
    """Changes only the settings that are given."""
    with locked(club) as current:
        selectors.require_staff(club, by)
        new = _clean_settings(changes)
        if new.get("name", current.name) != current.name or new.get("description") not in (
            None,
            "",
            current.description,
        ):
            require_not_muted(by)
        Club.objects.filter(pk=club.pk).update(**new)
    club.refresh_from_db()


def renew_invitation(club: Club, by: User) -> None:
    """The old code, link and QR code stop working."""
    with locked(club):
        selectors.require_staff(club, by)
        club.invite_code = new_invite_code()
        club.save(update_fields=["invite_code"])


def announce(club: Club, by: User, text: str) -> Announcement:
    selectors.require_staff(club, by)
    require_not_muted(by)
    text = clean_text("text", text, MAX_ANNOUNCEMENT_LENGTH)
    if not text:
        raise InvalidField("text", "empty_announcement", _("Write something to announce."))
    return club.announcements.create(author=by, text=text)


def retract(club: Club, by: User, announcement_id: int) -> None:
    selectors.require_staff(club, by)
    club.announcements.filter(pk=announcement_id).delete()


def close(club: Club, by: User) -> None:
    """Closes the club: nobody can find or join it, and nothing new can start in it. Its history stays."""
    with locked(club) as current:
        selectors.require_owner(club, by, even_if_closed=True)
        if current.closed_at is None:
            club_closing.send(Club, club=club, by=by)
            Club.objects.filter(pk=club.pk).update(closed_at=timezone.now())
            club.applications.all().delete()
            club.roster.filter(claimed_at=None).update(slip_digest="")


def reopen(club: Club, by: User) -> None:
    with locked(club):
        selectors.require_owner(club, by, even_if_closed=True)
        Club.objects.filter(pk=club.pk).update(closed_at=None)


def delete(club: Club, by: User) -> None:
    """Deletes a closed club in which nobody has played. This cannot be undone. The members' accounts stay."""
    with locked(club) as current:
        selectors.require_owner(club, by, even_if_closed=True)
        if current.closed_at is None:
            raise Conflict("club_not_closed", _("Close the club before you delete it."))
        try:
            current.delete()
        except ProtectedError:
            message = _("People have played in this club, so it stays for their records. You can leave it instead.")
            raise Conflict("club_has_history", message) from None


def clean_text(field: str, typed: str, most: int) -> str:
    """Removes control characters, and refuses text that is longer than `most` or contains a blocked word."""
    text = _CONTROLS.sub("", typed).strip()
    if len(text) > most:
        message = _("Please keep it to %(most)d characters; this has %(count)d.") % {"most": most, "count": len(text)}
        raise InvalidField(field, "text_too_long", message)
    word_filter.check(field, text)
    return text


def _clean_settings(typed: Settings) -> Settings:
    settings = typed.copy()
    if "name" in settings:
        settings["name"] = _clean_name(settings["name"])
    if "description" in settings:
        settings["description"] = clean_text("description", settings["description"], MAX_DESCRIPTION_LENGTH)
    if (start := settings.get("season_start")) and start < _EARLIEST_SEASON:
        raise InvalidField("season_start", "season_too_early", _("That is too long ago. Please check the year."))
    return settings


def _clean_name(typed: str) -> str:
    try:
        name = names.clean_display_name(typed)
    except InvalidField as refusal:
        if refusal.code == "blocked_word":
            raise InvalidField("name", refusal.code, refusal.message) from None
        name = ""
    if not name:
        message = _("A club’s name has 1 to %(most)d visible characters, on one line.") % {"most": names.MAX_LENGTH}
        raise InvalidField("name", "invalid_club_name", message)
    return name
