"""Planning a tournament, and changing the plan."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.clubs.access import club_or_missing
from accounts.requests import user_of
from accounts.site.errors import Conflict
from tables.forms.rules import ChangeRulesForm, RulesForm
from tables.pages.games import game_or_404, game_tabs
from tournaments.club import house_rules
from tournaments.forms.plan import EditForm, PlanForm
from tournaments.models import Tournament
from tournaments.pages.submitting import refusal_shown_on
from tournaments.services import access, editing, entries, planning


@login_required
def new_tournament(request: HttpRequest, club_id: str | None = None) -> HttpResponse:
    club, organiser = club_or_missing(club_id) if club_id else None, user_of(request)
    access.require_organiser(club, organiser)
    game = house_rules.for_tournaments(club, game_or_404(request.GET.get("game")))
    data = request.POST if request.method == "POST" else None
    form, rules_form = PlanForm(data), RulesForm(game, data)
    if form.is_valid() and rules_form.is_valid():
        with refusal_shown_on(form):
            return redirect(planning.create(organiser, club, form.plan(rules_form.rules, rules_form.options)))
    return _show(request, form, rules_form, club=club)


@login_required
def edit_tournament(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament, organiser = access.find(tournament_id), user_of(request)
    access.require_organiser(tournament.club, organiser)
    entries.require_not_started(tournament)
    opened_game = request.POST.get("opened_game", tournament.rules["game"])
    game = house_rules.for_tournaments(tournament.club, game_or_404(request.GET.get("game", opened_game)))
    if game.name == tournament.rules["game"]:
        game = house_rules.with_defaults(game, tournament.rules, tournament.options)
    data = request.POST if request.method == "POST" else None
    form, rules_form = EditForm(tournament, data), ChangeRulesForm(game, data)
    if form.is_valid() and rules_form.is_valid():
        with refusal_shown_on(form):
            changes = form.plan_changes() | _rule_changes(tournament, rules_form, opened_game)
            editing.edit(tournament.id, organiser, **changes)
            messages.success(request, _("The tournament’s settings are saved."))
            return redirect(tournament)
    return _show(request, form, rules_form, club=tournament.club, tournament=tournament, opened_game=opened_game)


def _rule_changes(tournament: Tournament, form: ChangeRulesForm, opened_game: str) -> dict[str, Any]:
    """Somebody else may have changed the rules, or even the game, since this form was opened with `opened_game`."""
    if form.game.name == tournament.rules["game"]:
        return {
            "rules": {name: value for name, value in form.rules.items() if value != tournament.rules.get(name)},
            "options": {name: value for name, value in form.options.items() if value != tournament.options.get(name)},
        }
    if form.game.name != opened_game:
        return {"rules": form.rules, "options": form.options}
    if form.is_touched:
        raise Conflict("game_changed", _("Somebody has changed the game meanwhile. Choose its tab to set its rules."))
    return {}


def _show(request: HttpRequest, form: PlanForm, rules_form: RulesForm, **context: object) -> HttpResponse:
    finer_rules = [field for field in rules_form.advanced_fields if field.name != rules_form.game.first_option]
    context |= {**game_tabs(rules_form.game), "form": form, "rules_form": rules_form, "finer_rules": finer_rules}
    return render(request, "tournaments/new.html", context)
