"""Says in words what an edit of a tournament's settings or teams changed, from the `details` of its notice."""

from contextlib import suppress
from datetime import datetime
from itertools import zip_longest
from typing import Any, Final

from django.db.models import TextChoices
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext, pgettext_lazy

from engine.errors import Malformed
from tables.wording import describe, game_title
from tournaments import wording
from tournaments.models import Notice, Tournament

_LABELS: Final = {
    "name": gettext_lazy("Name of the tournament"),
    "starts_at": pgettext_lazy("tournament", "Start"),
    "place": pgettext_lazy("tournament", "Place"),
    "venue": gettext_lazy("Online or with real cards"),
    "format": pgettext_lazy("tournament", "Format"),
    "rounds": gettext_lazy("Rounds"),
    "hands_per_round": gettext_lazy("Hands in a round"),
    "clock": gettext_lazy("Seconds for a turn"),
    "break_seconds": gettext_lazy("Seconds between rounds"),
    "time_zone": gettext_lazy("Time zone"),
    "weekly": gettext_lazy("Repeat every week"),
    "min_players": gettext_lazy("Fewest players"),
    "max_players": gettext_lazy("Most players"),
    "spares": gettext_lazy("Spare players"),
    "opponents": gettext_lazy("Opponents"),
    "round_start": gettext_lazy("How rounds start"),
    "time_limit": gettext_lazy("Minutes for a round"),
    "final_stage": gettext_lazy("The final"),
    "finalists": gettext_lazy("Finalists"),
    "final_rounds": gettext_lazy("Rounds of the final"),
    "carry_scores": gettext_lazy("Carry scores into the final"),
}
_CHOICES: Final[dict[str, type[TextChoices]]] = {
    "venue": Tournament.Venue,
    "format": Tournament.FormatName,
    "spares": Tournament.Spares,
    "opponents": Tournament.Opponents,
    "round_start": Tournament.RoundStart,
    "final_stage": Tournament.FinalName,
}
_EMPTY: Final = {  # what no value means, where it is not the default
    "place": pgettext_lazy("setting", "None"),
    "final_stage": pgettext_lazy("setting", "None"),
    "max_players": gettext_lazy("No limit"),
    "time_limit": gettext_lazy("No limit"),
    "hands_per_round": gettext_lazy("One per seat"),
    "min_players": gettext_lazy("One table"),
}


def changes_in(notice: Notice) -> list[str]:
    """Returns a phrase for each thing that changed. Most kinds of notice have none."""
    if notice.kind == Notice.Kind.TEAMS_CHANGED:
        return _of_teams(notice.details)
    changes, tournament = notice.details.get("changes", {}), notice.tournament
    phrases = [
        _from_to(label, *(_value(name, value, tournament) for value in changes[name]))
        for name, label in _LABELS.items()
        if name in changes
    ]
    if "description" in changes:
        phrases.append(_("The description was rewritten"))
    for number, dates in enumerate(zip_longest(*changes.get("round_dates", ())), 2):
        if dates[0] != dates[1]:
            old, new = (_value("starts_at", date, tournament) for date in dates)
            phrases.append(_from_to(_("Round %(round)s") % {"round": number}, old, new))
    return phrases + _of_rules(changes, tournament)


def listed(items: list[str]) -> str:
    return pgettext("between names", ", ").join(items)


def _from_to(label: object, old: str, new: str) -> str:
    return _("%(setting)s: %(old)s → %(new)s") % {"setting": label, "old": old, "new": new}


def _value(name: str, value: Any, tournament: Tournament) -> str:
    if value is None or value == "":
        return str(_EMPTY.get(name, _("Automatic")))
    if isinstance(value, bool):
        return _("Yes") if value else _("No")
    if name in _CHOICES:
        return str(_CHOICES[name](value).label)
    if name == "starts_at":
        return wording.date_text(datetime.fromisoformat(value), tournament)
    return wording.zone_name(value) if name == "time_zone" else str(value)


def _of_rules(changes: dict[str, Any], tournament: Tournament) -> list[str]:
    if not changes.keys() & {"rules", "options"}:
        return []
    rules, options = changes.get("rules", [tournament.rules] * 2), changes.get("options", [{}, {}])
    if rules[0]["game"] != rules[1]["game"]:
        return [_from_to(_("Game"), *(str(game_title(each["game"])) for each in rules))]
    with suppress(Malformed):  # a later edit changed the game, so these options are another's
        old, new = (dict(describe(*terms)) for terms in zip(rules, options, strict=True))
        default = _("Default")
        labels = (label for label in old | new if old.get(label) != new.get(label))
        return [_from_to(label, old.get(label, default), new.get(label, default)) for label in labels]
    return [_("The rules at the tables")]


def _of_teams(details: dict[str, Any]) -> list[str]:
    if names := details.get("added"):
        more = "…" if details.get("count", 0) > len(names) else ""
        return [_("Added: %(teams)s") % {"teams": listed(names) + more}]
    if "renamed" in details:
        return [_from_to(_("Name of the team"), *details["renamed"])]
    if "changed" in details:
        return [_("%(changed)s: %(joined)d joined, %(left)d left") % details]
    if "removed" in details:
        return [_("Removed: %(removed)s") % details]
    if details.get("best"):
        return [_("The best %(best)d of a team count") % details]
    return [_("All of a team’s members count")]
