"""The log and the tie-breaks, in the reader's language."""

from collections.abc import Mapping
from typing import Final

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from tournaments.models import Notice, Tournament

_EVENTS: Final = {
    Notice.Kind.STARTED: gettext_lazy("%(by)s started the tournament."),
    Notice.Kind.PAUSED: gettext_lazy("%(by)s paused the tournament."),
    Notice.Kind.RESUMED: gettext_lazy("%(by)s resumed the tournament."),
    Notice.Kind.TIME_ADDED: gettext_lazy("%(by)s added %(amount)d seconds for %(table)s."),
    Notice.Kind.SUBSTITUTED: gettext_lazy("%(by)s replaced %(player)s with %(substitute)s at %(table)s."),
    Notice.Kind.HAND_VOIDED: gettext_lazy("%(by)s voided hand %(hand)d at %(table)s."),
    Notice.Kind.SCORE_CORRECTED: gettext_lazy("%(by)s changed the score of %(player)s by %(amount)+d."),
    Notice.Kind.CHECKED_IN: gettext_lazy("%(by)s checked %(player)s in."),
    Notice.Kind.WITHDRAWN: gettext_lazy("%(by)s withdrew %(player)s."),
    Notice.Kind.CANCELLED: gettext_lazy("%(by)s cancelled the tournament."),
    Notice.Kind.EDITED: gettext_lazy("%(by)s changed the settings."),
    Notice.Kind.MOVED: gettext_lazy("%(by)s changed the settings, and moved the start."),
    Notice.Kind.TOO_FEW_CAME: gettext_lazy("Cancelled: %(amount)d checked in, and at least %(least)d were needed."),
    Notice.Kind.TOO_FEW_REMAIN: gettext_lazy("Finished early: too few players remain for a table."),
    Notice.Kind.DROPPED: gettext_lazy("%(player)s was absent, and is left out of the next round."),
    Notice.Kind.PLAYS_ELSEWHERE: gettext_lazy("%(player)s is still playing in another tournament, and is left out."),
    Notice.Kind.FIELD_SILENT: gettext_lazy(
        "Most players lost their connection, so play has paused until they are back."
    ),
    Notice.Kind.FIELD_BACK: gettext_lazy("Most players are back, so play goes on."),
    Notice.Kind.WAIT_ENDED: gettext_lazy("The players did not come back, so play goes on without them."),
}

_MEASURES: Final = {
    "survival": gettext_lazy("The round reached"),
    "score": gettext_lazy("The score, with any corrections"),
    "points": gettext_lazy("The sum of the hands’ points"),
    "wins": gettext_lazy("The number of hands won"),
    "opponents": gettext_lazy("The sum of the table-mates’ scores"),
    "lot": gettext_lazy("A lot drawn at registration"),
}


def sentence(notice: Notice, names: Mapping[int, str] | None = None) -> str:
    """What happened, and the organiser's reason if there is one. `names` are labels for namesakes, by user id."""

    def name(user: User | None) -> str:
        return (names or {}).get(user.pk, user.display_name) if user else _("a bot")

    facts = {
        "by": name(notice.by),
        "player": name(notice.player),
        "substitute": name(notice.substitute),
        "table": _table_name(notice),
        "hand": notice.hand_number,
        "amount": notice.amount,
        "least": notice.tournament.min_players,
    }
    event = str(_EVENTS[Notice.Kind(notice.kind)]) % facts
    return _("%(event)s Reason: %(reason)s") % {"event": event, "reason": notice.reason} if notice.reason else event


def tie_breaks(tournament: Tournament) -> list[dict[str, str]]:
    """What ranks the players, in order, each as `code` and `text`."""
    return [{"code": measure, "text": str(_MEASURES[measure])} for measure in tournament.system.order]


def _table_name(notice: Notice) -> str:
    if notice.table is None:
        return _("all players")
    return _("table %(table)d of round %(round)d") % {"table": notice.table.number, "round": notice.table.round.number}
