"""The pages of a club that need to know the games."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.clubs.pages.base import MemberPage, StaffPage
from tables.forms.rules import RulesForm
from tables.pages.games import game_or_404, game_tabs
from tables.pages.rooms import room_page
from tournaments.club import house_rules, season
from tournaments.exports import downloads


class NewTablePage(MemberPage):
    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        game = house_rules.for_tables(self.club, game_or_404(request.GET.get("game")))
        return room_page(request, game, "tournaments/club_table.html", self.club)

    post = get


class HouseRulesPage(StaffPage):
    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        game = game_or_404(request.GET.get("game"))
        form = RulesForm(house_rules.for_tables(self.club, game), request.POST if request.method == "POST" else None)
        if form.is_valid():
            house_rules.change(self.club, self.user, game, rules=form.rules, options=form.options)
            messages.success(request, _("The house rules are saved."))
            return redirect(self.club)
        return render(request, "tournaments/house_rules.html", {**game_tabs(game), "club": self.club, "form": form})

    post = get


class SeasonPage(MemberPage):
    template_name = "tournaments/season.html"

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(season=season.table_of(self.club), **context)


class CalendarFile(MemberPage):
    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return downloads.calendar_of(request, self.club)
