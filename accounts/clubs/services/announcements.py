from django.utils.translation import gettext as _

from accounts.clubs import access
from accounts.clubs.models import MAX_ANNOUNCEMENT_LENGTH, Announcement, Club
from accounts.clubs.services.texts import clean_text
from accounts.models import User
from accounts.site.fields import InvalidField


def announce(club: Club, by: User, text: str) -> Announcement:
    access.require_staff(club, by)
    text = clean_text("text", text, MAX_ANNOUNCEMENT_LENGTH)
    if not text:
        raise InvalidField("text", "empty_announcement", _("Write something to announce."))
    return club.announcements.create(author=by, text=text)


def retract(club: Club, by: User, announcement_id: int) -> None:
    access.require_staff(club, by)
    club.announcements.filter(pk=announcement_id).delete()
