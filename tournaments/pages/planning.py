"""Planning a tournament, and changing the plan."""

from collections.abc import Callable

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.clubs.access import club_or_missing
from accounts.requests import user_of
from tables.forms.rules import RulesForm
from tables.pages.games import game_or_404, game_tabs
from tournaments.club import house_rules
from tournaments.forms.plan import EditForm, PlanForm
from tournaments.pages.submitting import submit_once
from tournaments.services import access, editing, entries, planning


@login_required
def new_tournament(request: HttpRequest, club_id: str | None = None) -> HttpResponse:
    club, organiser = club_or_missing(club_id) if club_id else None, user_of(request)
    access.require_organiser(club, organiser)
    game = house_rules.for_tournaments(club, game_or_404(request.GET.get("game")))
    data = request.POST if request.method == "POST" else None
    form, rules_form = PlanForm(data), RulesForm(game, data)

    def create() -> str:
        return planning.create(organiser, club, form.plan(rules_form.rules, rules_form.options)).get_absolute_url()

    return _submit_or_show(request, form, rules_form, create, club=club)


@login_required
def edit_tournament(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament, organiser = access.find(tournament_id), user_of(request)
    access.require_organiser(tournament.club, organiser)
    entries.require_not_started(tournament)
    game = house_rules.for_tournaments(tournament.club, game_or_404(request.GET.get("game", tournament.rules["game"])))
    if game.name == tournament.rules["game"]:
        game = house_rules.with_defaults(game, tournament.rules, tournament.options)
    data = request.POST if request.method == "POST" else None
    form, rules_form = EditForm(tournament, data), RulesForm(game, data)

    def save() -> str:
        editing.edit(tournament.id, organiser, **form.changes(rules_form.rules, rules_form.options))
        messages.success(request, _("The tournament’s settings are saved."))
        return tournament.get_absolute_url()

    return _submit_or_show(request, form, rules_form, save, club=tournament.club, tournament=tournament)


def _submit_or_show(
    request: HttpRequest, form: PlanForm, rules_form: RulesForm, act: Callable[[], str], **context: object
) -> HttpResponse:
    is_valid = form.is_valid() and rules_form.is_valid()
    if is_valid and (destination := submit_once(request, form, act, meanwhile=reverse("tournaments:directory"))):
        return redirect(destination)
    finer_rules = [field for field in rules_form.advanced_fields if field.name != rules_form.game.first_option]
    context |= {**game_tabs(rules_form.game), "form": form, "rules_form": rules_form, "finer_rules": finer_rules}
    return render(request, "tournaments/new.html", context)
