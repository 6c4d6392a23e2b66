"""The picture that invites people to a club."""

from django.http import HttpRequest, QueryDict
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.clubs.services import members
from accounts.common.pictures import Picture, PictureFigure


def invitation_picture(request: HttpRequest, query: QueryDict, club_id: str, code: str) -> Picture:
    """Needs the invitation's code, as its page does, and wrong guesses count towards the same limit."""
    club = members.club_with_link(request, club_id, code)
    return Picture(
        "invitation",
        reverse("clubs:invitation", args=[club.pk, club.invite_code]),
        title=club.name,
        subtitle=_("You are invited to a club."),
        prompt=_("Scan to join the club"),
        figures=[PictureFigure(_("Invitation code"), club.invite_code)],
        note=club.description,
    )
