"""Changing a tournament's settings before it starts. All entries are kept."""

import json
from dataclasses import replace
from datetime import timedelta
from typing import Any, Final

from django.core.serializers.json import DjangoJSONEncoder
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.common.errors import InvalidField
from accounts.models import User
from accounts.sanctions.selectors import require_not_muted
from tables.games import preset_named
from tournaments.models import Entry, Notice, Tournament
from tournaments.seasons.selectors import game_for_editing
from tournaments.selectors import access
from tournaments.services import dates, entries, planning, series
from tournaments.services.schedule import locked

_MAX_DELAY: Final = timedelta(hours=1)  # after a longer delay, everybody must check in again


def edit(tournament_id: str, by: User, *, this_week_only: bool = False, **changes: Any) -> Tournament:
    """Applies `changes`, which are fields of `Plan`. Later weeks of a series get them too, unless `this_week_only`."""
    with locked(tournament_id) as tournament:
        access.require_organiser(tournament.club, by)
        entries.require_not_started(tournament)
        before = planning.plan_of(tournament)
        plan = _with_changes(tournament, changes)
        if this_week_only and tournament.weekly:
            series.plan_next_week(tournament)  # next week continues the series, unchanged
            plan = replace(plan, weekly=False)
        if plan.weekly:
            series.require_latest_week(tournament)
        planning.apply_settings(tournament, plan)
        if any(getattr(tournament, name) != getattr(before, name) for name in ("name", "description", "place")):
            require_not_muted(by)
        is_moved = _move_start(tournament, plan, zone_changed=plan.time_zone != before.time_zone)
        dates.set_all(
            tournament, plan.round_dates if "round_dates" in changes else plan.round_dates[: tournament.round_count - 1]
        )
        if tournament.venue != before.venue:
            _change_venue(tournament)
        _apply_player_limit(tournament)
        if changed := _differences(before, planning.plan_of(tournament)):
            kind = Notice.Kind.MOVED if is_moved else Notice.Kind.EDITED
            tournament.notices.create(kind=kind, by=by, details={"changes": changed})
    return tournament


def _with_changes(tournament: Tournament, changes: dict[str, Any]) -> planning.Plan:
    """Returns the changed plan. New rules and options are merged into the current ones, unless the game changes."""
    plan = planning.plan_of(tournament)
    rules, options = {"game": plan.rules["game"], **changes.get("rules", {})}, changes.get("options", {})
    if rules["game"] == plan.rules["game"]:
        base = preset_named(game_for_editing(tournament), changes.get("preset"))
        rules, options = {**base.rules, **rules}, {**base.options, **options}
        changes = {**changes, "preset": None}
    return replace(plan, **{**changes, "rules": rules, "options": options})


def _move_start(tournament: Tournament, plan: planning.Plan, *, zone_changed: bool) -> bool:
    """Sets the start if the plan changes it, and returns whether it moved.

    If it is unchanged, the series keeps its planned time, even when this week's start has been delayed.
    """
    delay = planning.start_of(plan) - tournament.starts_at
    if delay or zone_changed:
        planning.set_start(tournament, plan)
    if delay > _MAX_DELAY and not tournament.is_cards:
        entries.check_everybody_out(tournament)
    return bool(delay)


def _change_venue(tournament: Tournament) -> None:
    """With real cards, whoever has registered plays. Online, they must check in."""
    if tournament.is_cards:
        tournament.entries.exclude(status=Entry.Status.WITHDRAWN).update(checked_in_at=timezone.now())
        tournament.entries.filter(status=Entry.Status.REGISTERED).update(status=Entry.Status.CHECKED_IN)
    else:
        entries.check_everybody_out(tournament)


def _differences(before: planning.Plan, after: planning.Plan) -> dict[str, list[object]]:
    """Returns the old and the new value, as JSON, of each setting that differs."""
    old, new = json.loads(json.dumps([vars(before), vars(after)], cls=DjangoJSONEncoder))
    return {name: [old[name], new[name]] for name in new if old[name] != new[name]}


def _apply_player_limit(tournament: Tournament) -> None:
    taken = entries.places_taken(tournament)
    if tournament.max_players is not None and tournament.max_players < taken:
        message = _("%(count)d players already have a place. Withdraw some first.") % {"count": taken}
        raise InvalidField("max_players", "limit_below_entries", message)
    entries.promote(tournament)
