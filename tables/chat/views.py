"""A club's lobby, and the page where users manage their blocks and mutes."""

from django import forms
from django.contrib.auth.decorators import login_required
from django.db.models import Max
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseForbidden
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.clubs.models import Membership
from accounts.clubs.views.base import MemberPage, page_of
from accounts.common import polls
from accounts.friends import services as friends
from accounts.friends.selectors import blocks_of
from accounts.selectors import user_of
from tables.chat import selectors, services
from tables.chat.models import Line


class LobbyPage(MemberPage):
    template_name = "chat/lobby.html"


@polls.allow_fast_polls
@never_cache
def lobby(request: HttpRequest, club_id: str) -> HttpResponseBase:
    """Shows the lobby. A poll gets only the latest line's id, and the page fetches lines when that id changes."""
    if not polls.is_poll(request):
        return LobbyPage.as_view()(request, club_id=club_id)
    members, latest = polls.cached_in_process(request, ("chat", club_id), lambda: _members_and_latest_line(club_id))
    return HttpResponse(str(latest), "text/plain") if request.user.pk in members else HttpResponseForbidden()


def _members_and_latest_line(club_id: str) -> tuple[set[int], int]:
    members = Membership.objects.filter(club=club_id).values_list("user", flat=True)
    return set(members), Line.objects.filter(club=club_id).aggregate(latest=Max("pk", default=0))["latest"]


class _UnblockForm(forms.Form):
    user = forms.IntegerField(min_value=1, max_value=10**18)


@require_safe
@never_cache
@login_required
def settings(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    context = {
        "page": page_of(request, blocks_of(user).order_by("-pk")),
        "muted": selectors.has_muted(user, None),
    }
    return render(request, "chat/settings.html", context)


@require_POST
@login_required
def mute(request: HttpRequest) -> HttpResponse:
    services.set_mute(user_of(request), None, on="on" in request.POST)
    return redirect("chat:settings")


@require_POST
@login_required
def unblock(request: HttpRequest) -> HttpResponse:
    form = _UnblockForm(request.POST)
    if form.is_valid():
        friends.unblock(user_of(request), form.cleaned_data["user"])
    return redirect("chat:settings")
