"""Changing a tournament's plan before it starts. Everybody who has entered stays in."""

from dataclasses import replace
from datetime import timedelta
from typing import Any, Final

from django.utils.translation import gettext as _

from accounts.common.errors import Conflict, InvalidField
from accounts.models import User
from accounts.sanctions.selectors import require_not_muted
from tournaments.models import Entry, Notice, Tournament
from tournaments.selectors import access
from tournaments.services import entries, planning
from tournaments.services.schedule import locked

_LONGEST_WAIT: Final = timedelta(hours=1)  # whoever has checked in cannot be counted on to stay for longer


def edit(tournament_id: str, by: User, *, this_week_only: bool = False, **changes: Any) -> Tournament:
    """`changes` are named as in `Plan`. The following weeks of a series take them too, unless `this_week_only`."""
    with locked(tournament_id) as tournament:
        access.require_organiser(tournament.club, by)
        entries.require_not_started(tournament)
        before = planning.plan_of(tournament)
        plan = _changed(before, changes)
        if this_week_only and tournament.weekly:
            planning.plan_next_week(tournament)  # which carries the series on, as it was
            plan = replace(plan, weekly=False)
        if plan.weekly:
            require_latest_week(tournament)
        planning.set_terms(tournament, plan)
        if tournament.name != before.name:
            require_not_muted(by)
        is_moved = _move(tournament, plan, is_rezoned=plan.time_zone != before.time_zone)
        _fit_the_entries(tournament)
        if is_moved or planning.plan_of(tournament) != before:
            tournament.notices.create(kind=Notice.Kind.MOVED if is_moved else Notice.Kind.EDITED, by=by)
    return tournament


def require_latest_week(tournament: Tournament) -> None:
    if Tournament.objects.filter(previous=tournament).exists():
        raise Conflict("series_has_moved_on", _("To change or end the series, go to next week’s tournament."))


def _changed(plan: planning.Plan, changes: dict[str, Any]) -> planning.Plan:
    """Rules and options are laid over the present ones, which mean nothing to another game."""
    rules, options = {"game": plan.rules["game"], **changes.get("rules", {})}, changes.get("options", {})
    if rules["game"] == plan.rules["game"]:
        rules, options = {**plan.rules, **rules}, {**plan.options, **options}
    return replace(plan, **{**changes, "rules": rules, "options": options})


def _move(tournament: Tournament, plan: planning.Plan, *, is_rezoned: bool) -> bool:
    """A start that is left alone keeps the series' own time, even if this night has been put off."""
    delay = planning.start_of(plan) - tournament.starts_at
    if delay or is_rezoned:
        planning.set_start(tournament, plan)
    if delay > _LONGEST_WAIT:
        entries.checked_in(tournament).update(status=Entry.Status.REGISTERED)
        tournament.entries.update(checked_in_at=None)
    return bool(delay)


def _fit_the_entries(tournament: Tournament) -> None:
    taken = entries.places_taken(tournament)
    if tournament.max_players is not None and tournament.max_players < taken:
        message = _("%(count)d players already have a place. Withdraw some first.") % {"count": taken}
        raise InvalidField("max_players", "limit_below_entries", message)
    entries.promote(tournament)
