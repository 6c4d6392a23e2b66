"""The puzzles' front page, the table at which a puzzle or a position is played, and the editor."""

from contextlib import suppress
from typing import Any, Final

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.common.errors import Missing, Refused
from accounts.common.pictures import Picture
from accounts.selectors import user_or_none
from accounts.services.guests import ensure_user
from engine.catalog import endgames, puzzles
from tables.puzzles import library, selectors, wording
from tables.puzzles.forms import PositionForm

_RECENT: Final = 12
_KEYPAD: Final = ("3s", "4s", "5s", "6s", "7s", "8s", "9s", "Ts", "Js", "Qs", "Ks", "As", "2s", "X", "D")


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    progress = selectors.progress_of(user_or_none(request))
    recent = [(name, result) for name, result in progress.results.items() if name in library.by_id()][-_RECENT:]
    todays = selectors.todays_puzzle()
    context = {
        **selectors.overview(progress),
        "today": selectors.puzzle_report(todays, progress),
        "diagram": selectors.diagram(todays.position),
        "recent": recent[::-1],
    }
    return render(request, "puzzles/home.html", context)


@require_POST
def start(request: HttpRequest) -> HttpResponse:
    """Goes to the next puzzle, or to today's. A visitor becomes a guest, so that they have a rating."""
    with suppress(Refused):  # where guests are not allowed, a visitor plays with no rating
        ensure_user(request)
    if "today" in request.POST:
        return redirect(selectors.puzzle_url(selectors.todays_puzzle()))
    theme, progress = request.POST.get("theme", ""), selectors.progress_of(user_or_none(request))
    chosen = selectors.next_puzzle(progress, theme, skipping=request.POST.get("after", ""))
    return redirect(reverse("puzzles:puzzle", args=[chosen.id], query={"theme": theme} if theme else None))


@require_safe
@never_cache
def today(request: HttpRequest) -> HttpResponse:
    return redirect(selectors.puzzle_url(selectors.todays_puzzle()))


@require_safe
@never_cache
def puzzle(request: HttpRequest, puzzle_id: str) -> HttpResponse:
    chosen, user = selectors.puzzle_named(puzzle_id), user_or_none(request)
    progress, theme = selectors.progress_of(user), request.GET.get("theme")
    return _table(
        request,
        chosen.position,
        title=_title(chosen),
        path=selectors.puzzle_url(chosen),
        puzzle=selectors.puzzle_report(chosen, progress),
        rating=progress.rating if user else None,
        theme=theme if theme in puzzles.THEMES else "",
    )


@require_safe
def editor(request: HttpRequest) -> HttpResponse:
    return _editor(request, PositionForm(initial={"landlord": 0, "passes": 0, **request.GET.dict()}))


@require_safe
@never_cache
def position(request: HttpRequest) -> HttpResponse:
    """It solves nothing: the page asks the API, which has the limits."""
    form = PositionForm({"landlord": 0, "passes": 0, **request.GET.dict()})
    if not form.is_valid():
        return _editor(request, form)
    return _table(
        request,
        form.position,
        title=_("An endgame"),
        path=selectors.position_url(form.position),
        puzzle=None,
        rating=None,
    )


def _editor(request: HttpRequest, form: PositionForm) -> HttpResponse:
    return render(request, "puzzles/editor.html", {"form": form, "keypad": _KEYPAD})


def _table(request: HttpRequest, written: endgames.WrittenEndgame, **context: Any) -> HttpResponse:
    user = user_or_none(request)
    context |= {
        "task": wording.task_text(written),
        "editor_url": reverse("puzzles:editor", query=selectors.position_query(written)),
        "shown": {
            **selectors.position_report(written),
            "puzzle": context["puzzle"],
            "rating": context["rating"],
            "avatar": user.avatar if user else None,
        },
    }
    return render(request, "puzzles/table.html", context)


def puzzle_picture(request: HttpRequest, query: QueryDict, puzzle_id: str) -> Picture:
    chosen = selectors.puzzle_named(puzzle_id)
    return _picture(
        chosen.position, selectors.puzzle_url(chosen), f"{_title(chosen)} · {wording.grade_name(chosen.rating)}"
    )


def position_picture(request: HttpRequest, query: QueryDict) -> Picture:
    form = PositionForm(query)
    if not form.is_valid():
        raise Missing("no_such_picture", _("This page has no picture to share."))
    return _picture(form.position, selectors.position_url(form.position), _("An endgame"))


def _picture(written: endgames.WrittenEndgame, path: str, subtitle: str) -> Picture:
    note = _("Your lead")
    if written.to_beat:
        note = _("The play to beat: %(cards)s") % {"cards": " ".join(map(wording.card_name, written.to_beat))}
    hands = selectors.diagram(written)
    return Picture("puzzle", path, _("Can you win this?"), subtitle, _("Scan to try it"), hands=hands, note=note)


def _title(chosen: puzzles.Puzzle) -> str:
    if chosen == selectors.todays_puzzle():
        return _("Puzzle of the day")
    return _("Puzzle %(number)d") % {"number": library.number_of(chosen)}
