"""The list of tournaments, and adding one to it."""

from typing import Final

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.clubs.access import club_or_missing, clubs_of
from accounts.clubs.models import STAFF_ROLES
from accounts.requests import user_of, visitor_of
from tables.forms.rules import RulesForm
from tables.pages.games import game_or_404, game_tabs
from tournaments import listing, phrases
from tournaments.club import house_rules
from tournaments.forms.plan import PlanForm
from tournaments.pages.submitting import submit_once
from tournaments.services import access, planning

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
        "own_clubs": clubs_of(user).filter(memberships__user=user, memberships__role__in=STAFF_ROLES),
    }
    return render(request, "tournaments/directory.html", context)


@login_required
def new_tournament(request: HttpRequest, club_id: str | None = None) -> HttpResponse:
    club, organiser = club_or_missing(club_id) if club_id else None, user_of(request)
    access.require_organiser(club, organiser)
    game = game_or_404(request.GET.get("game"))
    data = request.POST if request.method == "POST" else None
    form, rules_form = PlanForm(data), RulesForm(house_rules.for_tournaments(club, game), data)

    def create() -> str:
        return planning.create(organiser, club, form.plan(rules_form.rules, rules_form.options)).get_absolute_url()

    is_valid = form.is_valid() and rules_form.is_valid()
    if is_valid and (destination := submit_once(request, form, create, meanwhile=reverse("tournaments:directory"))):
        return redirect(destination)
    finer_rules = [field for field in rules_form.advanced_fields if field.name != phrases.OVERRULED_OPTION]
    context = {**game_tabs(game), "club": club, "form": form, "rules_form": rules_form, "finer_rules": finer_rules}
    return render(request, "tournaments/new.html", context)
