"""A club's lobby, and the page where a person undoes their blocks and mutes."""

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.clubs.pages.base import MemberPage, page_of
from accounts.requests import user_of
from tables.chat import hearing


class LobbyPage(MemberPage):
    template_name = "chat/lobby.html"


class _UnblockForm(forms.Form):
    user = forms.IntegerField(min_value=1, max_value=10**18)


@require_safe
@never_cache
@login_required
def settings(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    context = {
        "page": page_of(request, hearing.blocks_of(user).order_by("-pk")),
        "muted": hearing.has_muted(user, None),
    }
    return render(request, "chat/settings.html", context)


@require_POST
@login_required
def mute(request: HttpRequest) -> HttpResponse:
    hearing.set_mute(user_of(request), None, on="on" in request.POST)
    return redirect("chat:settings")


@require_POST
@login_required
def unblock(request: HttpRequest) -> HttpResponse:
    form = _UnblockForm(request.POST)
    if form.is_valid():
        hearing.unblock(user_of(request), form.cleaned_data["user"])
    return redirect("chat:settings")
