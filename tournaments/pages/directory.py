"""The list of tournaments."""

from typing import Final

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.clubs.access import clubs_of
from accounts.clubs.models import STAFF_ROLES
from accounts.requests import visitor_of
from tournaments import listing
from tournaments.services import access

_PAST_A_PAGE: Final = 20


@require_safe
@never_cache
def directory(request: HttpRequest) -> HttpResponse:
    user = visitor_of(request)
    visible, own = access.visible_to(user), listing.entered_by(user)
    others = visible.exclude(own)
    context = {
        "groups": [
            (_("You have entered"), listing.ahead(visible.filter(own))),
            (_("In your clubs"), listing.ahead(others.exclude(club=None))),
            (_("Open to everybody"), listing.ahead(others.filter(club=None))),
        ],
        "anything_ahead": visible.filter(finished_at=None).exists(),
        "past": Paginator(listing.past(visible), _PAST_A_PAGE).get_page(request.GET.get("page")),
        "own_clubs": clubs_of(user).filter(closed_at=None, memberships__user=user, memberships__role__in=STAFF_ROLES),
    }
    return render(request, "tournaments/directory.html", context)
