"""Text about a tournament in the reader's language: its log, tie-breaks, times, state and terms."""

from collections.abc import Mapping
from datetime import datetime
from typing import Final

from django.utils import timezone
from django.utils.dateformat import format as format_date
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from accounts.models import User
from engine.catalog import game_named
from tables.wording import describe, option_label
from tournaments.models import Notice, Tournament

_SENTENCES: Final = {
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

_ZONES: Final = {"Asia/Shanghai": gettext_lazy("Beijing time")}

_FORMATS: Final = {
    Tournament.FormatName.SWISS: gettext_lazy(
        "Everybody plays every round. Players are reseated by standing, with new table-mates where possible."
    ),
    Tournament.FormatName.KNOCKOUT: gettext_lazy(
        "The stake rises each round, and the lowest players are cut after each, down to a final table."
    ),
    Tournament.FormatName.DUPLICATE: gettext_lazy(
        "Every table gets the same deals. You score 2 for each result that you beat with the same cards, and 1 for"
        " each that you tie. A deal is shown and counted once every table has finished it."
    ),
}


def sentence(notice: Notice, names: Mapping[int, str] | None = None) -> str:
    """Returns a log line: what happened, and the reason if there is one. `names` overrides names, by user id."""

    def name(user: User | None) -> str:
        return (names or {}).get(user.pk, user.display_name) if user else _("a bot")

    facts = {
        "by": name(notice.by),
        "player": name(notice.player),
        "substitute": name(notice.substitute),
        "table": _table_of(notice),
        "hand": notice.hand_number,
        "amount": notice.amount,
        "least": notice.tournament.min_players,
    }
    event = str(_SENTENCES[Notice.Kind(notice.kind)]) % facts
    return _("%(event)s Reason: %(reason)s") % {"event": event, "reason": notice.reason} if notice.reason else event


def tie_breaks(tournament: Tournament) -> list[dict[str, str]]:
    """Returns the measures that rank the players, in order, each with a `code` and a `text`."""
    return [{"code": measure, "text": str(_MEASURES[measure])} for measure in tournament.format_rules.order]


def zone_name(zone: str) -> str:
    return str(_ZONES.get(zone, zone))


def full_zone_name(zone: str) -> str:
    return f"{_ZONES[zone]} ({zone})" if zone in _ZONES else zone


def start_of(tournament: Tournament) -> str:
    """Formats the start in the tournament's time zone. The year is shown only if it is not this year."""
    start = tournament.starts_at.astimezone(tournament.zone)
    if start.year == timezone.now().astimezone(tournament.zone).year:
        return format_date(start, pgettext("date format", "D j M, H:i"))
    return format_date(start, pgettext("date format", "D j M Y, H:i"))


def time_of(moment: datetime, tournament: Tournament) -> str:
    return f"{moment.astimezone(tournament.zone):%H:%M}"


def table_name(round_number: int, table_number: int) -> str:
    return _("Round %(round)s, table %(table)s") % {"round": round_number, "table": table_number}


def state_of(tournament: Tournament) -> str:
    if tournament.status == Tournament.Status.RUNNING:
        numbers = {"round": tournament.round_number, "rounds": tournament.round_count}
        if tournament.paused:
            return _("Paused in round %(round)d of %(rounds)d") % numbers
        if tournament.next_round_at:
            return _("Break after round %(round)d of %(rounds)d") % numbers
        return _("Round %(round)d of %(rounds)d") % numbers
    return _("Check-in is open") if tournament.is_check_in_open else tournament.get_status_display()


def conditions_of(tournament: Tournament) -> list[str]:
    """Returns the sentences that explain the tournament to a player before they enter, apart from the tie-breaks."""
    if tournament.opponents == Tournament.Opponents.BOTS:
        seating = _("Each person has a table of their own, against the same bots.")
    elif tournament.spares == Tournament.Spares.BOTS:
        seating = _("Spare players sit with bots, which are labelled and not ranked.")
    else:
        seating = _bye_terms(tournament)
    return [
        str(_FORMATS[Tournament.FormatName(tournament.format)]),
        seating,
        *([] if tournament.old_ranking else _ranking_terms(tournament)),
        _("The first bid goes round the table."),
        _("Whoever is absent is auto-played, then left out of the next round. A missed round earns nothing."),
        _("It is cancelled if fewer than %(least)d check in.") % {"least": tournament.min_players},
    ]


def terms_of(tournament: Tournament) -> list[tuple[str, str]]:
    """Returns (label, value) pairs for the rules at the tournament's tables."""
    first_option = game_named(tournament.rules["game"]).first_option
    overruled = first_option and option_label(first_option)
    terms = [term for term in describe(tournament.rules, tournament.options) if term[0] != overruled]
    return [*terms, (_("Seconds for a turn"), str(tournament.clock))]


def _table_of(notice: Notice) -> str:
    if notice.table is None:
        return _("all players")
    return _("table %(table)d of round %(round)d") % {"table": notice.table.number, "round": notice.table.round.number}


def _bye_terms(tournament: Tournament) -> str:
    if tournament.old_ranking:
        return _("Spare players get a bye worth 0: from the bottom up, and nobody twice before everybody once.")
    if tournament.format_rules.survivors:
        return _("Spare players get a bye, which scores 0 and passes that round’s cut.")
    return _(
        "Spare players get a bye worth the round’s average: from the bottom up, and nobody twice before everybody once."
    )


def _ranking_terms(tournament: Tournament) -> list[str]:
    terms = [_("Those who did not play rank last.")]
    if tournament.format_rules.shares_deals:
        terms.append(
            _("A voided hand earns the average. If there is only one table, bots play the same deals at a second.")
        )
    return terms
