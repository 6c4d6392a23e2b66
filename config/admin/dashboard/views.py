"""The dashboard's page, the two things that an operator can do to a stuck table, and /metrics."""

from collections.abc import Callable, Iterable
from http import HTTPStatus
from typing import Any, Final, cast

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

from accounts.common.admin import ReadOnlyAdmin
from accounts.common.errors import Refused
from accounts.models import User
from accounts.selectors import user_of
from accounts.site.services import ACTION_LABELS, write_audit_log
from config.admin.dashboard import wording
from config.admin.dashboard.charts import draw_chart
from config.admin.dashboard.usage import context_of
from config.admin.operations import end_table
from config.ops.metrics import prometheus, usage
from config.ops.metrics.figures import gather
from tables.live import settle
from tables.models import Table
from tables.moderation.selectors import open_report_count
from tables.services import directing
from tables.wording import game_title

_MAX_LISTED: Final = 10

ACTION_LABELS.update({"nudge_table": gettext_lazy("Nudged a table"), "void_table": gettext_lazy("Voided a table")})


def dashboard(request: HttpRequest) -> HttpResponse:
    """The admin site calls this, after checking that the user is staff."""
    context = admin.site.each_context(request) | _panels_context(request) | {"title": _("Dashboard")}
    if _is_operator(request):
        context["metrics_token"] = prometheus.token()
        context |= context_of(usage.current())
    return TemplateResponse(request, "dashboard/page.html", context)


@require_safe
@never_cache
def panels(request: HttpRequest) -> HttpResponse:
    """The part of the page that htmx refreshes."""
    if not admin.site.has_permission(request):
        # This header makes htmx reload the whole page, which then redirects to the login page.
        return HttpResponse(status=HTTPStatus.FORBIDDEN, headers={"HX-Refresh": "true"})
    return render(request, "dashboard/panels.html", _panels_context(request))


@require_safe
@never_cache
def usage_panels(request: HttpRequest) -> HttpResponse:
    """The slower figures, which htmx refreshes once a minute."""
    if not _is_operator(request):
        return HttpResponse(status=HTTPStatus.FORBIDDEN, headers={"HX-Refresh": "true"})
    return render(request, "dashboard/usage.html", context_of(usage.current()))


@require_POST
def nudge(request: HttpRequest, table_id: str) -> HttpResponse:
    done = _("The table of %(players)s was nudged.") % {"players": _title_or_404(request, table_id)}
    return _run(request, "nudge_table", table_id, lambda: directing.nudge(table_id), done)


@require_http_methods(["GET", "HEAD", "POST"])
def void(request: HttpRequest, table_id: str) -> HttpResponse:
    players = _title_or_404(request, table_id)
    if request.method == "POST":
        done = _("The table of %(players)s was voided.") % {"players": players}
        return _run(
            request, "void_table", table_id, lambda: end_table(table_id, user_of(request), settle.void_table), done
        )
    context = admin.site.each_context(request) | {"title": _("Void this table?"), "players": players}
    return TemplateResponse(request, "dashboard/void.html", context)


@require_safe
@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    if prometheus.has_valid_token(request) or _is_operator(request):
        return HttpResponse(prometheus.exposition(gather(), usage.current()), content_type=CONTENT_TYPE_PLAIN_0_0_4)
    return HttpResponse(
        _("Send the bearer token that the dashboard shows."),
        content_type="text/plain; charset=utf-8",
        status=HTTPStatus.FORBIDDEN if request.user.is_authenticated else HTTPStatus.UNAUTHORIZED,
        headers={"WWW-Authenticate": "Bearer"},
    )


def _panels_context(request: HttpRequest) -> dict[str, Any]:
    if not _is_operator(request):
        return {"open_reports": open_report_count()}
    figures = gather()
    health = list(wording.health_lines(figures))
    stuck = figures.stuck_tables[:_MAX_LISTED]
    titles = _table_titles(request, [table.id for table in stuck])
    tournaments = figures.running_tournaments + figures.due_tournaments
    return {
        "figures": figures,
        "open_reports": figures.open_reports,
        "health": health,
        "remedies": list(wording.remedies(figures)),
        "is_healthy": all(line.is_healthy for line in health) and not stuck and not figures.late_tournaments,
        "stuck_tables": [(table, titles.get(table.id), wording.why_stuck(table)) for table in stuck],
        "games": [(game_title(game), tables) for game, tables in figures.tables.items()],
        "live_tables": sum(map(sum, figures.tables.values())),
        "tournaments": sorted(tournaments, key=lambda each: each.pk not in figures.late_tournaments)[:_MAX_LISTED],
        "hands": draw_chart(figures.hands),
        "sign_ups": draw_chart(figures.sign_ups),
    }


def _is_operator(request: HttpRequest) -> bool:
    """An operator is a superuser. Other staff see only the number of open reports."""
    return admin.site.has_permission(request) and cast(User, request.user).is_superuser


def _table_titles(request: HttpRequest, ids: Iterable[str]) -> dict[str, str]:
    """Names each table by its players, as the admin's list of tables does."""
    return cast(ReadOnlyAdmin[Table], admin.site.get_model_admin(Table)).titles(request, ids)


def _title_or_404(request: HttpRequest, table_id: str) -> str:
    """Also refuses anybody who is not an operator."""
    if not _is_operator(request):
        raise PermissionDenied
    if title := _table_titles(request, [table_id]).get(table_id):
        return title
    raise Http404


def _run(request: HttpRequest, action: str, table_id: str, service: Callable[[], object], done: str) -> HttpResponse:
    """Calls the service and writes the audit log, in one transaction. The dashboard then shows the outcome."""
    try:
        with transaction.atomic():
            service()
            write_audit_log(user_of(request), action, Table(id=table_id))
    except Refused as refusal:
        messages.error(request, refusal.message)
    else:
        messages.success(request, done)
    return redirect("admin:index")
