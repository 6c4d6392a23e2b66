from collections.abc import Callable
from http import HTTPStatus
from typing import Any, Final, cast

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

from accounts.models import User
from accounts.site.errors import Refused
from config.dashboard import chart, health, metrics, remedies
from config.dashboard.figures import gather
from tables import wording
from tables.models import Table
from tables.moderation import reports

_MOST_LISTED: Final = 10


def dashboard(request: HttpRequest) -> HttpResponse:
    """Called by the admin site, which has checked that the visitor is staff."""
    context = admin.site.each_context(request) | _panels(request) | {"title": _("Dashboard")}
    if _is_operator(request):
        context["metrics_token"] = metrics.token()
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
    return _apply(request, remedies.nudge, _table(request, table_id), _("Table %(id)s was nudged."))


@require_http_methods(["GET", "HEAD", "POST"])
def void(request: HttpRequest, table_id: str) -> HttpResponse:
    table = _table(request, table_id)
    if request.method == "POST":
        return _apply(request, remedies.void, table, _("Table %(id)s was voided."))
    context = admin.site.each_context(request) | {"title": _("Void this table?"), "table_id": table.id}
    return TemplateResponse(request, "dashboard/void.html", context)


@require_safe
@never_cache
def prometheus(request: HttpRequest) -> HttpResponse:
    if metrics.bears_token(request) or _is_operator(request):
        return HttpResponse(metrics.exposition(gather()), content_type=CONTENT_TYPE_PLAIN_0_0_4)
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
    signs = list(health.signs(figures))
    tournaments = figures.running_tournaments + figures.due_tournaments
    return {
        "figures": figures,
        "open_reports": figures.open_reports,
        "signs": signs,
        "is_well": all(sign.is_well for sign in signs) and not figures.stuck_tables and not figures.late_tournaments,
        "stuck_tables": [(table, health.complaint(table)) for table in figures.stuck_tables[:_MOST_LISTED]],
        "games": [(wording.game_title(game), tables) for game, tables in figures.tables.items()],
        "live_tables": sum(map(sum, figures.tables.values())),
        "tournaments": sorted(tournaments, key=lambda each: each.pk not in figures.late_tournaments)[:_MOST_LISTED],
        "hands": chart.draw(figures.hands),
        "sign_ups": chart.draw(figures.sign_ups),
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
