"""The organiser's pages: creating and editing a tournament, and the desk with its rulings."""

from functools import partial
from typing import Any, Final

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Page, Paginator
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.clubs.selectors import get_club
from accounts.common.errors import Conflict
from accounts.common.polls import LivePart
from accounts.models import User
from accounts.sanctions.selectors import refusal_to_speak
from accounts.selectors import user_of
from tables.forms import ChangeRulesForm, RulesForm
from tables.games import game_or_404, game_tabs
from tournaments.forms.desk import FORMS, available_forms
from tournaments.forms.plan import EditForm, PlanForm
from tournaments.forms.rulings import RulingForm
from tournaments.models import Entry, Tournament
from tournaments.seasons.selectors import game_for_editing, game_for_tournaments, with_first_preset
from tournaments.selectors import access, lists
from tournaments.selectors.overview import TableProgress, latest_tables, progress_of_tables
from tournaments.services import editing, entries, planning, rounds
from tournaments.views.base import LivePage, refusal_shown_on

_LATEST_NOTICES: Final = 5
_TABLES_PER_PAGE: Final = 60
_MISSING_PER_PAGE: Final = 100
_MISSING: Final = (Entry.Status.REGISTERED, Entry.Status.WAITING, Entry.Status.DROPPED)


@login_required
def new_tournament(request: HttpRequest, club_id: str | None = None) -> HttpResponse:
    club, organiser = get_club(club_id) if club_id else None, user_of(request)
    access.require_organiser(club, organiser)
    game = game_for_tournaments(club, game_or_404(request.GET.get("game")))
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
    game = game_for_tournaments(tournament.club, game_or_404(request.GET.get("game", opened_game)))
    if game.name == tournament.rules["game"]:
        game = game_for_editing(tournament)
    elif game.name == opened_game:  # another organiser has changed the game, and this form still has the old one's
        game = with_first_preset(game, "current", {}, {})
    data = request.POST if request.method == "POST" else None
    form, rules_form = EditForm(tournament, data), ChangeRulesForm(game, data)
    if form.is_valid() and rules_form.is_valid():
        with refusal_shown_on(form):
            changes = form.plan_changes() | _rule_changes(tournament, rules_form, opened_game)
            editing.edit(tournament.id, organiser, **changes)
            messages.success(request, _("The tournament’s settings are saved."))
            return redirect(tournament)
    return _show(request, form, rules_form, club=tournament.club, tournament=tournament, opened_game=opened_game)


class DeskPage(LivePage):
    """The organiser's desk: each table's progress, the missing players and the buttons for rulings."""

    needs_login = for_organisers = True
    template = "tournaments/desk.html"

    def get(self, request: HttpRequest, **route: Any) -> HttpResponse:
        access.require_organiser(self.tournament.club, self.user)
        if self.tournament.is_cards and "ruling" not in route:
            return redirect("cards:desk", self.tournament.id)
        return super().get(request, **route)

    def live_part(self) -> LivePart:
        page, missing = (self.request.GET.get(name, "1")[:4] for name in ("page", "missing"))
        return self.shared(f"desk {page} {missing}", partial(_overview, page, missing), partial(_desk_stamp, page))

    def show(self, template: str, **context: Any) -> HttpResponse:
        """A ruling's page polls the desk's own address."""
        pages = {name: value for name, value in self.request.GET.items() if name in ("page", "missing")}
        return super().show(
            template, desk_url=reverse("tournaments:desk", args=[self.tournament.id], query=pages), **context
        )


class RulingPage(DeskPage):
    """The desk with one ruling's form. The form is outside the part that polls, so typed text is never replaced."""

    def page_context(self) -> dict[str, Any]:
        return {"form": self._form(initial=self.request.GET.dict())}

    def post(self, request: HttpRequest, **_route: str) -> HttpResponse:
        access.require_organiser(self.tournament.club, self.user)
        form = self._form(data=request.POST)
        if form.is_valid():
            with refusal_shown_on(form):
                form.submit(self.user)
                messages.success(request, _("Done, and written in the log."))
                if refusal_to_speak(self.user):
                    messages.warning(request, _("You are muted, so your reason was left out."))
                return redirect("tournaments:desk", self.tournament.id)
        return self.show(self.template, live=self.live_part(), form=form)

    def _form(self, **arguments: Any) -> RulingForm:
        if self.kwargs["ruling"] not in FORMS:
            raise Http404
        return FORMS[self.kwargs["ruling"]](self.tournament, **arguments)


def _rule_changes(tournament: Tournament, form: ChangeRulesForm, opened_game: str) -> dict[str, Any]:
    """Returns the changes to rules and options. Another organiser may have changed the game from `opened_game`."""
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


def _desk_stamp(page_number: str, tournament_id: str) -> object:
    """Includes the tables' progress, because "slow" and "offline" change without any write to the database."""
    tournament = access.find(tournament_id)
    _page, tables = _page_of_tables(tournament, page_number)
    return tournament.version, tournament.is_check_in_open, rounds.still_playing(tournament).count(), tables


def _page_of_tables(tournament: Tournament, number: str) -> tuple[Page[Any], list[TableProgress]]:
    """With several pages, the finished tables go last, so that those which hold the round up are easy to find."""
    tables = latest_tables(tournament)
    if tables.count() > _TABLES_PER_PAGE:
        tables = tables.alias(is_finished=Q(table__finished_at__isnull=False)).order_by("is_finished", "number")
    page: Any = Paginator(tables, _TABLES_PER_PAGE).get_page(number)
    return page, progress_of_tables(tournament, page.object_list)


def _overview(page_number: str, missing_number: str, tournament: Tournament) -> LivePart:
    page, tables = _page_of_tables(tournament, page_number)
    without_a_seat = tournament.entries.filter(status__in=_MISSING).order_by("registered_at", "pk")
    missing = Paginator(without_a_seat, _MISSING_PER_PAGE).get_page(missing_number)
    shown = [seat.user for table in tables for seat in table.seats if seat.user] + [entry.user_id for entry in missing]
    names = lists.names_of(tournament, list(User.objects.filter(pk__in=shown)), for_staff=True)
    context = {
        "tournament": tournament,
        "for_staff": True,
        "page": page,
        "tables": [
            (table, [(seat, names.get(int(seat.user or 0), seat.name)) for seat in table.seats]) for table in tables
        ],
        "playing": rounds.still_playing(tournament).count(),
        "present": entries.checked_in(tournament).count(),
        "missing_page": missing,
        "missing": [(entry, names[entry.user_id]) for entry in missing],
        "rulings": available_forms(tournament),
        "notices": lists.notices_of(tournament).reverse()[:_LATEST_NOTICES],
    }
    return LivePart.rendered("tournaments/parts/overview.html", context)
