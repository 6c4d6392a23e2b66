"""The organiser's desk at an event with real cards, and the pages that it leads to."""

from collections.abc import Callable
from functools import partial
from typing import Any, Final

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Q
from django.forms import Form, ValidationError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.clubs.selectors import members_of
from accounts.common.errors import Refused
from accounts.common.polls import LivePart
from accounts.models import User
from tournaments.cards import selectors
from tournaments.cards.forms import ScoreField, SwapForm, UndoForm, WalkInForm
from tournaments.cards.selectors import State
from tournaments.cards.services import players, seating
from tournaments.forms.desk import available_forms
from tournaments.models import Entry, Round, Tournament
from tournaments.selectors import access, lists
from tournaments.services import entries, rounds, rulings, timetable
from tournaments.views.base import LivePage, TournamentPage, refusal_shown_on

_TABLES_PER_PAGE: Final = 120
_MEMBERS_PER_PAGE: Final = 500  # a form may have 1,000 fields
_LATEST_NOTICES: Final = 5
_OWN_BUTTONS: Final = ("start", "next-round", "check-in")  # rulings for which this desk has a quicker way


class OrganiserPage(TournamentPage):
    needs_login = True

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if request.user.is_authenticated and self.rights.may_see:
            access.require_organiser(self.tournament.club, self.user)
            selectors.require_real_cards(self.tournament)
        return super().dispatch(request, *args, **kwargs)

    def to_the_desk(self) -> HttpResponse:
        return redirect("cards:desk", self.tournament.id)


class DeskPage(LivePage, OrganiserPage):
    """Shows which tables are missing, and opens the next round."""

    for_organisers = True
    template = "cards/desk.html"

    def get(self, request: HttpRequest, **route: Any) -> HttpResponse:
        if typed := request.GET.get("table"):
            return self._find_table(typed)
        return super().get(request, **route)

    def post(self, request: HttpRequest, tournament_id: str) -> HttpResponse:
        """The button says which round it opens, so that one on an old page cannot end the tournament."""
        number = self.tournament.round_number + 1
        try:
            if request.POST.get("open") == str(number) and number <= self.tournament.round_count:
                (rulings.start_now if number == 1 else timetable.next_round)(tournament_id, self.user)
        except Refused as refusal:
            messages.error(request, refusal.message)
        return self.to_the_desk()

    def live_part(self) -> LivePart:
        number, page = (self.request.GET.get(name, "")[:4] for name in ("round", "page"))
        return self.shared(f"cards desk {number} {page}", partial(_overview, number, page), _version)

    def _find_table(self, typed: str) -> HttpResponse:
        try:
            number = ScoreField().clean(typed)
        except ValidationError:
            number = 0
        shown = selectors.round_of(self.tournament, self.request.GET.get("round"))
        if shown and (table := shown.tables.filter(number=number).first()):
            return redirect("cards:table", self.tournament.id, table.public_id)
        messages.error(self.request, _("This round has no such table."))
        return self.to_the_desk()


class PlayersPage(OrganiserPage):
    """Ticks members in, and adds walk-ins."""

    def get(self, request: HttpRequest, tournament_id: str) -> HttpResponse:
        return self._show(WalkInForm(self.tournament))

    def post(self, request: HttpRequest, tournament_id: str) -> HttpResponse:
        if "name" in request.POST:
            return self._add_walk_in(WalkInForm(self.tournament, request.POST))
        ticked = set(request.POST.getlist("users"))
        try:
            self._say(players.enter(self.tournament, self.user, [u for u in self._absent() if str(u.pk) in ticked]))
        except Refused as refusal:
            messages.error(request, refusal.message)
        return self.to_the_desk()

    def _add_walk_in(self, form: WalkInForm) -> HttpResponse:
        if form.is_valid():
            with refusal_shown_on(form):
                self._say([players.add_walk_in(self.tournament, self.user, **form.cleaned_data)])
                return redirect(f"{self.request.path}#top")
        return self._show(form)

    def _say(self, entered: list[Entry]) -> None:
        placed = [entry for entry in entered if entry.status == Entry.Status.CHECKED_IN]
        if len(placed) == 1:
            messages.success(self.request, _("%(name)s has entered.") % {"name": placed[0].user.display_name})
        elif placed:
            messages.success(self.request, _("%(count)d players have entered.") % {"count": len(placed)})
        if waiting := len(entered) - len(placed):
            text = ngettext(
                "The tournament is full, so %(count)d player is on the waiting list.",
                "The tournament is full, so %(count)d players are on the waiting list.",
                waiting,
            )
            messages.warning(self.request, text % {"count": waiting})

    def _absent(self) -> list[User]:
        """Returns those who could be entered. Once entries have closed, only somebody who has played can come back."""
        tournament = self.tournament
        entrants = User.objects.filter(tournament_entries__tournament=tournament)
        people = members_of(tournament.club) if tournament.club else entrants
        if not tournament.takes_entries:
            people = people.filter(pk__in=tournament.entries.filter(ranked=True).values("user"))
        settled = tournament.entries.filter(Q(checked_in_at__isnull=False) | Q(cut_after__isnull=False))
        return list(people.filter(is_active=True).exclude(pk__in=settled.values("user")).order_by("pk"))

    def _show(self, form: WalkInForm) -> HttpResponse:
        tournament, absent = self.tournament, self._absent()
        entered = list(tournament.entries.exclude(checked_in_at=None).select_related("user"))
        names = lists.names_of(tournament, [*absent, *(entry.user for entry in entered)], for_staff=True)
        absent.sort(key=lambda user: selectors.in_pinyin(names[user.pk]))
        entered.sort(key=lambda entry: selectors.in_pinyin(names[entry.user_id]))
        page = Paginator(absent, _MEMBERS_PER_PAGE).get_page(self.request.GET.get("page"))
        return self.show(
            "cards/players.html",
            form=form,
            page=page,
            absent=[(user, names[user.pk]) for user in page],
            entered=[(entry, names[entry.user_id]) for entry in entered],
        )


class _RoundPage(OrganiserPage):
    """A form that changes the round in play."""

    def get(self, request: HttpRequest, tournament_id: str) -> HttpResponse:
        current = selectors.round_of(self.tournament)
        return self.show_form(self.form(current, None), current) if current else self.to_the_desk()

    def post(self, request: HttpRequest, tournament_id: str) -> HttpResponse:
        if not (current := selectors.round_of(self.tournament)):
            return self.to_the_desk()
        form = self.form(current, request.POST)
        if form.is_valid():
            with refusal_shown_on(form):
                self.service(tournament_id, self.user, **form.cleaned_data)
                messages.success(request, _("Done, and written in the log."))
                return self.to_the_desk()
        return self.show_form(form, current)

    service: Callable[..., object]

    def form(self, current: Round, data: Any) -> Form:
        raise NotImplementedError

    def show_form(self, form: Form, current: Round) -> HttpResponse:
        raise NotImplementedError


class SwapPage(_RoundPage):
    service = staticmethod(seating.swap)

    def form(self, current: Round, data: Any) -> Form:
        late = list(selectors.unseated(self.tournament))
        names = lists.names_of(self.tournament, late, for_staff=True)
        people = {user: f"{names[user.pk]} · {_('No seat')}" for user in late}
        for player in selectors.seating_of(self.tournament, current, for_staff=True):
            place = _("Table %(table)s") % {"table": player.table} if player.table else _("Bye")
            people[player.user] = f"{player.name} · {place}"
        in_order = sorted(people.items(), key=lambda person: selectors.in_pinyin(person[1]))
        return SwapForm(dict(in_order), data, initial={"one": self.request.GET.get("one")})

    def show_form(self, form: Form, current: Round) -> HttpResponse:
        return self.show("cards/swap.html", form=form, seating=selectors.seating_digest(current))


class UndoPage(_RoundPage):
    service = staticmethod(seating.undo_round)

    def form(self, current: Round, data: Any) -> Form:
        return UndoForm(data, initial={"number": current.number})

    def show_form(self, form: Form, current: Round) -> HttpResponse:
        return self.show("cards/undo.html", form=form, round=current)


def _version(tournament_id: str) -> int:
    """A large tournament's usual stamp lags, and the desk must show a result as soon as it is saved."""
    return access.find(tournament_id).version


def _overview(number: str, page_number: str, tournament: Tournament) -> LivePart:
    titles = {"correct-score": _("Bonus or penalty")}  # here, a wrong score is corrected at its table
    context = {
        "tournament": tournament,
        "for_staff": True,
        "present": entries.checked_in(tournament).count(),
        "rulings": [
            (name, titles.get(name, title)) for name, title in available_forms(tournament) if name not in _OWN_BUTTONS
        ],
        "notices": lists.notices_of(tournament).reverse()[:_LATEST_NOTICES],
    }
    shown = selectors.round_of(tournament, number)
    return LivePart.rendered(
        "cards/parts/overview.html", context | (_round(tournament, shown, page_number) if shown else {})
    )


def _round(tournament: Tournament, shown: Round, page_number: str) -> dict[str, Any]:
    """The tables that need the organiser come first."""
    tables = shown.tables.alias(is_in=Q(scores__isnull=False)).order_by("is_in", "number")
    page = Paginator(tables, _TABLES_PER_PAGE).get_page(page_number)
    sheets = selectors.sheets_of(tournament, page)
    sheets.sort(key=lambda sheet: (sheet.state == State.DONE, sheet.table.number))
    table_count, missing = rounds.latest(tournament).tables.count(), rounds.unscored(tournament).count()
    byes = lists.byes(tournament, shown.number)
    late = list(selectors.unseated(tournament)) if shown.finished_at is None else []
    names = lists.names_of(tournament, [*byes, *late], for_staff=True)
    return {
        "round": shown,
        "rounds": range(1, tournament.round_number + 1),
        "page": page,
        "sheets": sheets,
        "missing": missing,
        "table_count": table_count,
        "scored": table_count - missing,
        "disputed": sum(sheet.state == State.DISPUTED for sheet in sheets),
        "may_undo": missing == table_count,
        "byes": [names[user.pk] for user in byes],
        "late": [names[user.pk] for user in late],
    }
