"""The friends page, and the buttons for friends and invitations on any page."""

from typing import Any, Final

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import get_language
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.common import polls
from accounts.common.errors import Refused
from accounts.common.views import qr_image
from accounts.friends.models import Relation
from accounts.friends.selectors import requests_from, requests_to
from accounts.models import User
from accounts.selectors import user_of, user_or_none
from accounts.services.guests import ensure_user
from tables.people import selectors, services
from tables.people.forms import STEPS, PersonForm, RelationForm

_REQUESTS_SHOWN: Final = 30


@require_safe
@never_cache
def friends(request: HttpRequest) -> HttpResponse:
    user = user_or_none(request)
    live = _requests_and_friends(user)
    if polls.is_poll(request):
        return live.answer(request)
    return render(request, "people/friends.html", {"live": live, **(_ways_to_add(request, user) if user else {})})


@require_POST
def change_relation(request: HttpRequest) -> HttpResponse:
    """The button's address names the step. A visitor who asks from a shared profile becomes a guest."""
    form = RelationForm({"step": request.GET.get("step"), "user": request.POST.get("user")})
    if form.is_valid():
        try:
            STEPS[form.cleaned_data["step"]](ensure_user(request), form.cleaned_data["user"])
        except Refused as refusal:
            messages.warning(request, refusal.message)
    back = request.POST.get("next", "")
    return redirect(back if url_has_allowed_host_and_scheme(back, None) and back[0] == "/" else "people:friends")


@require_POST
def invite(request: HttpRequest) -> HttpResponse:
    user, form = user_of(request), PersonForm(request.POST)
    if form.is_valid():
        try:
            invitation = services.invite(user, form.cleaned_data["user"])
            return redirect(f"{reverse('tables:table', args=[invitation.table_id])}#invited")
        except Refused as refusal:
            messages.warning(request, refusal.message)
    return redirect("people:friends")


@require_POST
def accept(request: HttpRequest, table_id: str) -> HttpResponse:
    try:
        return redirect(services.accept(user_of(request), table_id).table)
    except Refused as refusal:
        messages.warning(request, refusal.message)
        return redirect("people:friends")


@require_POST
def decline(request: HttpRequest, table_id: str) -> HttpResponse:
    """Answers with an empty banner."""
    services.decline(user_of(request), table_id)
    return HttpResponse()


def _requests_and_friends(user: User | None) -> polls.LivePart:
    asking = [each.sender for each in requests_to(user).order_by("-pk")[:_REQUESTS_SHOWN]] if user else []
    friends = selectors.friends_of(user) if user else []
    rows = [*((person, None) for person in asking), *friends]
    shown = [(person.pk, person.display_name, person.avatar, status) for person, status in rows]
    context = {"asking": asking, "friends": friends}
    return polls.LivePart(polls.digest_of(get_language(), shown), lambda: render_to_string("people/list.html", context))


def _ways_to_add(request: HttpRequest, user: User) -> dict[str, Any]:
    link = request.build_absolute_uri(reverse("ratings:profile", args=[user.pk]))
    return {
        "table_mates": [mate for mate in selectors.table_mates(user) if mate.relation != Relation.FRIEND],
        "asked": [each.recipient for each in requests_from(user).order_by("-pk")[:_REQUESTS_SHOWN]],
        "link": link,
        "qr": qr_image(link),
    }
