"""A table's score sheet on a screen: for the players who scan its QR code, and for the organiser."""

import json
import secrets
from datetime import timedelta
from functools import cached_property
from typing import Any, ClassVar, Final, NamedTuple

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.decorators import method_decorator
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.views import View
from django.views.decorators.cache import never_cache
from django_htmx.http import HttpResponseClientRefresh

from accounts.common import polls
from accounts.common.errors import Missing
from accounts.models import User
from accounts.selectors import user_of, user_or_none
from tournaments.cards import selectors, wording
from tournaments.cards.forms import HandForm, HandNumberForm, OrganiserScoresForm, PlayerScoresForm, ScoresForm
from tournaments.cards.models import Report
from tournaments.cards.selectors import Sheet, State
from tournaments.cards.services import reports, results
from tournaments.selectors import access
from tournaments.views.base import refusal_shown_on

_COOKIE: Final = "sheet_phone"
_COOKIE_AGE: Final = timedelta(days=30)


class _Version(NamedTuple):
    """One set of scores that the page shows: the result, or one that players have handed in."""

    scores: list[int]
    lines: list[tuple[str, int]]
    hands: list[tuple[str, list[int]]]
    seats: list[int | None]  # of those who handed it in
    signers: list[str]
    is_result: bool
    is_own: bool


@method_decorator(never_cache, name="dispatch")
class _SheetPage(View):
    template: ClassVar[str]
    form_class: ClassVar[type[ScoresForm]]
    sheet: Sheet
    phone: str
    organiser: User | None = None

    @cached_property
    def own(self) -> Report:
        return self.sheet.report_of(self.phone)

    def get(self, request: HttpRequest, **_route: str) -> HttpResponse:
        return self.show()

    def post(self, request: HttpRequest, **_route: str) -> HttpResponse:
        if "number" in request.POST:
            return self._change_hands()
        form = self.form_class(self.sheet, request.POST)
        if form.is_valid():
            with refusal_shown_on(form):
                return self.send(form)
        self.reload()
        return self.show(form=form, tab="totals")

    def send(self, form: ScoresForm) -> HttpResponse:
        raise NotImplementedError

    def first_tab(self) -> str:
        return "hands" if self.own.hands and not self.sheet.table.scores else "totals"

    def initial(self) -> dict[str, Any]:
        return {}

    def reload(self) -> None:
        """After a refusal, the page must show what has come in meanwhile."""
        self.sheet = selectors.sheet_of(self.sheet.tournament, self.sheet.table.public_id)

    def show(self, **context: Any) -> HttpResponse:
        sheet, own, asked = self.sheet, self.own, self.request.GET
        hands = {str(number): hand for number, hand in enumerate(own.hands, 1)}
        edited = hands.get(asked.get("hand", ""))
        tab = asked.get("tab") if asked.get("tab") in ("totals", "hands") else self.first_tab()
        usual = {
            "tournament": sheet.tournament,
            "sheet": sheet,
            "tab": "totals" if tab and not sheet.questions else tab,
            "versions": self._versions(),
            "form": self.form_class(sheet, initial=self.initial()),
            "own": own,
            "own_seat": self.initial().get("seat"),
            "own_hands": self._described(own.hands),
            "hand_form": HandForm(sheet, initial=edited and edited["answers"]),
            "number": int(asked["hand"]) if edited else len(hands) + 1,
        }
        return render(self.request, self.template, usual | context)

    def _change_hands(self) -> HttpResponse:
        sent, form = self.request.POST, HandForm(self.sheet, self.request.POST)
        if not (numbered := HandNumberForm(sent)).is_valid():
            return self.show(tab="hands")
        where = {**numbered.cleaned_data, "lineup": sent.get("lineup", ""), "organiser": self.organiser}
        if form.is_valid():
            with refusal_shown_on(form):
                if "remove" in sent:
                    reports.remove_hand(self.sheet, self.phone, **where)
                else:
                    reports.put_hand(self.sheet, self.phone, answers=form.answers, **where)
                return redirect(f"{self.request.path}?tab=hands#hands")
        return self.show(hand_form=form, tab="hands", **numbered.cleaned_data)

    def _versions(self) -> list[_Version]:
        sheet, versions = self.sheet, []
        every = (sheet.table.scores, *(report.scores for report in sheet.handed_in))
        for scores in map(list, dict.fromkeys(tuple(scores) for scores in every if scores)):
            agreeing = [report for report in sheet.handed_in if report.scores == scores]
            seats = list(dict.fromkeys(report.seat for report in agreeing))
            version = _Version(
                scores=scores,
                lines=list(zip(sheet.names, scores, strict=True)),
                hands=self._described(sheet.hands_behind(scores)),
                seats=seats,
                signers=[sheet.names[seat] for seat in seats if seat is not None],
                is_result=scores == sheet.table.scores,
                is_own=self.own in agreeing,
            )
            versions.append(version)
        return versions

    def _described(self, hands: list[dict[str, Any]]) -> list[tuple[str, list[int]]]:
        questions, names = self.sheet.questions, self.sheet.names
        return [(wording.hand_text(questions, hand["answers"], names), hand["scores"]) for hand in hands]


class PlayerSheetPage(_SheetPage):
    """The page behind a QR code. Its address is the only permission, and a cookie tells one phone from another."""

    template = "cards/sheet.html"
    form_class = PlayerScoresForm

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if polls.is_poll(request):
            return self._answer_poll()
        self.sheet = selectors.sheet_with_key(kwargs["key"])
        known = request.COOKIES.get(_COOKIE, "")
        self.phone = known if known.isascii() and known.isalnum() else secrets.token_hex(16)
        response = super().dispatch(request, *args, **kwargs)
        secure = settings.SESSION_COOKIE_SECURE
        response.set_cookie(_COOKIE, self.phone, _COOKIE_AGE, secure=secure, httponly=True, samesite="Lax")
        return response

    def get(self, request: HttpRequest, **_route: str) -> HttpResponse:
        sheet = self.sheet
        if access.rights_of(sheet.tournament, user_or_none(request)).may_organise:
            return redirect("cards:table", sheet.tournament.id, sheet.table.public_id)
        return self.show(is_reseated=request.GET.get("lineup", sheet.lineup) != sheet.lineup)

    def send(self, form: ScoresForm) -> HttpResponse:
        seat, lineup = form.cleaned_data["seat"], self.request.POST.get("lineup", "")
        reports.hand_in(self.sheet, self.phone, seat=seat, scores=form.scores, lineup=lineup)
        return redirect(self.request.path)

    def first_tab(self) -> str:
        """None, once there are scores to look at."""
        return "" if self.sheet.table.scores or self.sheet.handed_in else super().first_tab()

    def initial(self) -> dict[str, Any]:
        seats = {player.user.pk: player.seat for player in self.sheet.players}
        seat = seats.get(self.request.user.pk or 0) if self.own.seat is None else self.own.seat
        return {"seat": seat, **{f"score_{number}": score for number, score in enumerate(self.own.scores or ())}}

    def show(self, **context: Any) -> HttpResponse:
        return super().show(live=_watcher(self.sheet), **context)

    def _answer_poll(self) -> HttpResponse:
        """A phone that waits for a table-mate loads the page again when anything changes."""
        try:
            live = _watcher(selectors.sheet_with_key(self.kwargs["key"]))
        except Missing:
            return HttpResponseClientRefresh()
        is_current = live.digest == self.request.headers["X-Shown"]
        return live.answer(self.request) if is_current else HttpResponseClientRefresh()


@method_decorator(login_required, name="dispatch")
class OrganiserSheetPage(_SheetPage):
    template = "cards/table.html"
    form_class = OrganiserScoresForm

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        tournament = access.find(kwargs["tournament_id"])
        self.organiser = user_of(request)
        access.require_organiser(tournament.club, self.organiser)
        self.sheet, self.phone = selectors.sheet_of(tournament, kwargs["table_id"]), reports.phone_of(self.organiser)
        return super().dispatch(request, *args, **kwargs)

    def post(self, request: HttpRequest, **route: str) -> HttpResponse:
        if "clear" not in request.POST:
            return super().post(request, **route)
        form = self.form_class(self.sheet, request.POST)
        form.full_clean()  # for `replaces`: this button sends no scores
        results.clear(self.sheet, user_of(request), replaces=form.cleaned_data.get("replaces"))
        return self._to_the_desk(_("Table %(table)d is cleared.") % {"table": self.sheet.table.number})

    def send(self, form: ScoresForm) -> HttpResponse:
        fields, sheet = form.cleaned_data, self.sheet
        results.record(
            sheet,
            user_of(self.request),
            scores=form.scores,
            lineup=self.request.POST.get("lineup", ""),
            replaces=fields["replaces"],
            overrule=list(map(int, fields["overrule"].split())),
            reason=fields["reason"],
        )
        scores = " · ".join(f"{name} {wording.signed(n)}" for name, n in zip(sheet.names, form.scores, strict=True))
        return self._to_the_desk(_("Table %(table)d: %(scores)s") % {"table": sheet.table.number, "scores": scores})

    def initial(self) -> dict[str, Any]:
        return {f"score_{seat}": score for seat, score in enumerate(self.sheet.table.scores or ())}

    def show(self, **context: Any) -> HttpResponse:
        """Only a page that says that entries disagree can overrule them. A quick typist would miss a lone entry."""
        shown = " ".join(str(report.pk) for report in self.sheet.handed_in if self.sheet.state == State.DISPUTED)
        return super().show(is_organiser=True, replaces=json.dumps(self.sheet.table.scores), overrule=shown, **context)

    def _to_the_desk(self, message: str) -> HttpResponse:
        messages.success(self.request, message)
        return redirect("cards:desk", self.sheet.tournament.id)


def _watcher(sheet: Sheet) -> polls.LivePart:
    facts = sheet.table.scores, [report.pk for report in sheet.handed_in], sheet.is_open
    return polls.LivePart(polls.digest_of(*facts), SafeString)
