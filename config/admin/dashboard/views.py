"""The dashboard's page, its charts, and what the operator may do about a stuck table."""

from collections.abc import Callable, Mapping
from datetime import date
from http import HTTPStatus
from itertools import count
from math import ceil
from typing import Any, Final, NamedTuple, cast

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

from accounts.common.errors import Refused
from accounts.models import User
from accounts.site.services import NAMES, write_audit_log
from config.admin import play
from config.admin.dashboard import wording
from config.ops.metrics import prometheus as metrics_prometheus
from config.ops.metrics.figures import gather
from tables import wording as tables_wording
from tables.live import settle
from tables.models import Table
from tables.moderation.services import reports
from tables.services import directing

_LEFT, _PITCH, _TOP, _BOTTOM = 44, 9, 8, 108
_LABEL_EVERY: Final = 7

_MOST_LISTED: Final = 10


# WAS: The geometry of a bar for each day, in the units of its SVG. Whole numbers, which no language writes with a
# WAS: comma.


class Bar(NamedTuple):
    day: date
    value: int
    x: int
    y: int
    height: int
    is_labelled: bool


class Chart(NamedTuple):
    bars: list[Bar]
    levels: list[tuple[int, int]]  # a round number, and its y
    today: int
    total: int


def draw_chart(days: Mapping[date, int]) -> Chart:
    """Takes the days in order, ending today."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 3, 5))
    step: int = next(step for step in steps if 2 * step >= max(days.values()))

    def height(value: int) -> int:
        return ceil((_BOTTOM - _TOP) * value / (2 * step))  # upwards, so that one among thousands still shows

    today = max(days)
    bars = [
        Bar(day, n, _LEFT + _PITCH * index, _BOTTOM - height(n), height(n), (today - day).days % _LABEL_EVERY == 0)
        for index, (day, n) in enumerate(days.items())
    ]
    return Chart(
        bars, [(level, _BOTTOM - height(level)) for level in (0, step, 2 * step)], days[today], sum(days.values())
    )


# WAS: What the operator may do about a stuck table. Each is written to the audit log.


NAMES.update({"nudge_table": gettext_lazy("Nudged a table"), "void_table": gettext_lazy("Voided a table")})


@transaction.atomic
def _nudge_table(operator: User, table: Table) -> None:
    directing.nudge(table.id)
    write_audit_log(operator, "nudge_table", table)


@transaction.atomic
def _void_table(operator: User, table: Table) -> None:
    play.end_table(table.id, operator, settle.void_table)
    write_audit_log(operator, "void_table", table)


def dashboard(request: HttpRequest) -> HttpResponse:
    """Called by the admin site, which has checked that the visitor is staff."""
    context = admin.site.each_context(request) | _panels(request) | {"title": _("Dashboard")}
    if _is_operator(request):
        context["metrics_token"] = metrics_prometheus.token()
    return TemplateResponse(request, "dashboard/page.html", context)


@require_safe
@never_cache
def panels(request: HttpRequest) -> HttpResponse:
    """The part of the page that refreshes itself."""
    if not admin.site.has_permission(request):
        # htmx then reloads the whole page, which leads to the login.
        return HttpResponse(status=HTTPStatus.FORBIDDEN, headers={"HX-Refresh": "true"})
    return render(request, "dashboard/panels.html", _panels(request))


@require_POST
def nudge(request: HttpRequest, table_id: str) -> HttpResponse:
    return _apply(request, _nudge_table, _table(request, table_id), _("Table %(id)s was nudged."))


@require_http_methods(["GET", "HEAD", "POST"])
def void(request: HttpRequest, table_id: str) -> HttpResponse:
    table = _table(request, table_id)
    if request.method == "POST":
        return _apply(request, _void_table, table, _("Table %(id)s was voided."))
    context = admin.site.each_context(request) | {"title": _("Void this table?"), "table_id": table.id}
    return TemplateResponse(request, "dashboard/void.html", context)


@require_safe
@never_cache
def prometheus(request: HttpRequest) -> HttpResponse:
    if metrics_prometheus.bears_token(request) or _is_operator(request):
        return HttpResponse(metrics_prometheus.exposition(gather()), content_type=CONTENT_TYPE_PLAIN_0_0_4)
    return HttpResponse(
        _("Send the bearer token that the dashboard shows."),
        content_type="text/plain; charset=utf-8",
        status=HTTPStatus.FORBIDDEN if request.user.is_authenticated else HTTPStatus.UNAUTHORIZED,
        headers={"WWW-Authenticate": "Bearer"},
    )


def _panels(request: HttpRequest) -> dict[str, Any]:
    if not _is_operator(request):
        return {"open_reports": reports.open_count()}
    figures = gather()
    signs = list(wording.signs(figures))
    tournaments = figures.running_tournaments + figures.due_tournaments
    return {
        "figures": figures,
        "open_reports": figures.open_reports,
        "signs": signs,
        "is_well": all(sign.is_well for sign in signs) and not figures.stuck_tables and not figures.late_tournaments,
        "stuck_tables": [(table, wording.complaint(table)) for table in figures.stuck_tables[:_MOST_LISTED]],
        "games": [(tables_wording.game_title(game), tables) for game, tables in figures.tables.items()],
        "live_tables": sum(map(sum, figures.tables.values())),
        "tournaments": sorted(tournaments, key=lambda each: each.pk not in figures.late_tournaments)[:_MOST_LISTED],
        "hands": draw_chart(figures.hands),
        "sign_ups": draw_chart(figures.sign_ups),
    }


def _is_operator(request: HttpRequest) -> bool:
    """Other staff are moderators."""
    return admin.site.has_permission(request) and cast(User, request.user).is_superuser


def _table(request: HttpRequest, table_id: str) -> Table:
    if not _is_operator(request):
        raise PermissionDenied
    return get_object_or_404(Table.objects.only("id"), id=table_id)


def _apply(request: HttpRequest, remedy: Callable[[User, Table], None], table: Table, done: str) -> HttpResponse:
    try:
        remedy(cast(User, request.user), table)
    except Refused as refusal:
        messages.error(request, refusal.message)
    else:
        messages.success(request, done % {"id": table.id})
    return redirect("admin:index")
