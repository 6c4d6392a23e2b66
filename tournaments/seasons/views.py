"""A club's pages about play. They are here because `accounts` must not import the games."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.clubs.models import Club
from accounts.clubs.selectors import require_member
from accounts.clubs.services.clubs import locked
from accounts.clubs.views.base import ClubPage, MemberPage, StaffPage
from engine.catalog import GAMES
from tables.forms import ChangeRulesForm
from tables.games import game_or_404, game_tabs
from tables.views.tables import room_page
from tournaments.exports import downloads
from tournaments.seasons import selectors, services


class NewTablePage(MemberPage):
    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        game = selectors.game_for_tables(self.club, game_or_404(request.GET.get("game")))
        return room_page(request, game, "tournaments/club_table.html", self.club)

    post = get


class HouseRulesPage(StaffPage):
    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return self._show(self._form(self.club))

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        with locked(self.club) as current:
            form = self._form(current, request.POST)
            if form.is_valid():
                game = GAMES[form.game.name]
                services.change_house_rules(current, self.user, game, rules=form.rules, options=form.options)
                messages.success(request, _("The house rules are saved."))
                return redirect(self.club)
        return self._show(form)

    def _form(self, club: Club, data: QueryDict | None = None) -> ChangeRulesForm:
        game = game_or_404(self.request.GET.get("game"))
        stored = selectors.house_rules_of(club, game)
        return ChangeRulesForm(selectors.with_first_preset(game, "current", **stored), data)

    def _show(self, form: ChangeRulesForm) -> HttpResponse:
        context = {**game_tabs(form.game), "club": self.club, "form": form}
        return render(self.request, "tournaments/house_rules.html", context)


class SeasonPage(ClubPage):
    template_name = "tournaments/season.html"

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not self.club.is_open:
            if not request.user.is_authenticated:
                return redirect_to_login(request.get_full_path())
            require_member(self.club, self.user)
        return super().get(request, *args, **kwargs)

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(season=selectors.season_table(self.club), **context)


class CalendarFile(MemberPage):
    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return downloads.calendar_of(request, self.club)
