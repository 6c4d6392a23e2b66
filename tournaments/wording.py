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
    Notice.Kind.ROUND_OPENED: gettext_lazy("%(by)s opened round %(amount)d."),
    Notice.Kind.FINISHED: gettext_lazy("%(by)s finished the tournament."),
    Notice.Kind.ROUND_ADDED: gettext_lazy("%(by)s added a round, which makes %(amount)d."),
    Notice.Kind.SHORTENED: gettext_lazy("%(by)s made round %(amount)d the last."),
    Notice.Kind.ROUND_MOVED: gettext_lazy("%(by)s set round %(amount)d for %(date)s."),
    Notice.Kind.RESULT_CORRECTED: gettext_lazy(
        "%(by)s corrected the scores at %(table)s from %(before)s to %(after)s."
    ),
    Notice.Kind.RESULT_CLEARED: gettext_lazy("%(by)s cleared the scores at %(table)s, which were %(before)s."),
    Notice.Kind.SWAPPED: gettext_lazy("%(by)s swapped %(player)s and %(substitute)s in round %(amount)d."),
    Notice.Kind.ROUND_UNDONE: gettext_lazy("%(by)s undid round %(amount)d."),
    Notice.Kind.TEAMS_CHANGED: gettext_lazy("%(by)s changed the teams."),
    Notice.Kind.PUBLISHED: gettext_lazy("%(by)s published the results."),
    Notice.Kind.UNPUBLISHED: gettext_lazy("%(by)s made the results private again."),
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
    Notice.Kind.ROUND_WAITS: gettext_lazy("Too few have checked in, so round %(amount)d waits for an organiser."),
    Notice.Kind.TIME_UP: gettext_lazy("Time is up in round %(amount)d. The hand in play at each table is the last."),
}
_FINAL_FOLLOWS: Final = gettext_lazy("%(by)s made round %(amount)d the last before the final.")

_MEASURES: Final = {
    "survival": gettext_lazy("The round reached"),
    "score": gettext_lazy("The score, with any corrections"),
    "qualifying_score": gettext_lazy("The score in the qualifying rounds"),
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
        "before": _scores_text(notice.details.get("before")),
        "after": _scores_text(notice.details.get("after")),
    }
    if notice.kind == Notice.Kind.ROUND_MOVED:
        facts["date"] = date_text(datetime.fromisoformat(notice.details["starts_at"]), notice.tournament)
    event = str(_FINAL_FOLLOWS if notice.details.get("final_follows") else _SENTENCES[Notice.Kind(notice.kind)]) % facts
    return _("%(event)s Reason: %(reason)s") % {"event": event, "reason": notice.reason} if notice.reason else event


def tie_breaks(tournament: Tournament) -> list[dict[str, str]]:
    """Returns the measures that rank the players, in order, each with a `code` and a `text`."""
    texts = {**_MEASURES, "wins": _("The number of rounds won")} if tournament.is_cards else _MEASURES
    return [{"code": measure, "text": str(texts[measure])} for measure in tournament.format_rules.order]


def zone_name(zone: str) -> str:
    return str(_ZONES.get(zone, zone))


def full_zone_name(zone: str) -> str:
    return f"{_ZONES[zone]} ({zone})" if zone in _ZONES else zone


def start_of(tournament: Tournament) -> str:
    """Formats the start, or the next date while a league waits for it."""
    upcoming = tournament.date_of(tournament.round_number + 1) if tournament.check_in_from else None
    return date_text(upcoming or tournament.starts_at, tournament)


def date_text(moment: datetime, tournament: Tournament) -> str:
    """Formats a moment in the tournament's time zone, in which a naive one is already. This year is left out."""
    start = moment.astimezone(tournament.zone) if moment.tzinfo else moment
    if start.year == timezone.now().astimezone(tournament.zone).year:
        return format_date(start, pgettext("date format", "D j M, H:i"))
    return format_date(start, pgettext("date format", "D j M Y, H:i"))


def time_of(moment: datetime, tournament: Tournament) -> str:
    return f"{moment.astimezone(tournament.zone):%H:%M}"


def table_name(round_number: int, table_number: int) -> str:
    return _("Round %(round)s, table %(table)s") % {"round": round_number, "table": table_number}


def round_name(tournament: Tournament, number: int) -> str:
    if not tournament.is_final(number):
        return _("Round %(round)s") % {"round": number}
    if tournament.final_rounds == 1:
        return _("The final")
    return _("Final round %(round)d") % {"round": number - tournament.qualifying_rounds}


def rounds_name(tournament: Tournament, first: int, last: int) -> str:
    """Names the rounds that are played at one sitting."""
    if first == last:
        return round_name(tournament, first)
    if tournament.is_final(first) or not tournament.is_final(last):
        return _("Rounds %(first)d–%(last)d") % {"first": first, "last": last}
    return _("%(rounds)s and the final") % {"rounds": rounds_name(tournament, first, tournament.qualifying_rounds)}


def who_qualifies(tournament: Tournament) -> str:
    numbers = {"count": tournament.finalists, "rounds": tournament.qualifying_rounds}
    if tournament.final == Tournament.FinalName.TABLE:
        return _("After round %(rounds)d, the top %(count)d of those present play at a final table.") % numbers
    return _("After round %(rounds)d, the top %(count)d of those present go on to a knockout.") % numbers


def final_scoring(tournament: Tournament) -> str:
    if tournament.carry_scores:
        return _("Finalists add the final’s points to their qualifying score.")
    return _("Finalists start the final from 0.")


def state_of(tournament: Tournament) -> str:
    if tournament.status == Tournament.Status.RUNNING:
        numbers = {"round": tournament.round_number, "rounds": tournament.round_count}
        if tournament.paused:
            return _("Paused in round %(round)d of %(rounds)d") % numbers
        if tournament.check_in_from and tournament.is_check_in_open:
            return _("Check-in is open")
        if tournament.is_between_rounds:
            return _("Break after round %(round)d of %(rounds)d") % numbers
        if tournament.is_in_final:
            return round_name(tournament, tournament.round_number)
        return _("Round %(round)d of %(rounds)d") % numbers
    is_checking_in = tournament.is_check_in_open and not tournament.is_cards
    return _("Check-in is open") if is_checking_in else tournament.get_status_display()


def conditions_of(tournament: Tournament) -> list[str]:
    """Returns the sentences that explain the tournament to a player before they enter, apart from the tie-breaks."""
    if tournament.opponents == Tournament.Opponents.BOTS:
        seating = _("Each person has a table of their own, against the same bots.")
    elif tournament.spares == Tournament.Spares.BOTS:
        seating = _("Spare players sit with bots, which are labelled and not ranked.")
    else:
        seating = _bye_terms(tournament)
    opening = [_format_terms(tournament), *_final_terms(tournament), seating]
    if tournament.is_cards:
        cards = _("It is played with real cards. An organiser opens each round, and nobody needs to check in.")
        return [cards, *opening, *_time_terms(tournament), *_ranking_terms(tournament)]
    return [
        *opening,
        *_time_terms(tournament),
        *([] if tournament.old_ranking else _ranking_terms(tournament)),
        _("The first bid goes round the table."),
        _("Whoever is absent is auto-played, then left out of the next round. A missed round earns nothing."),
        _("An organiser opens each round.")
        if tournament.opens_by_hand
        else _("It is cancelled if fewer than %(least)d check in.") % {"least": tournament.min_players},
    ]


def terms_of(tournament: Tournament) -> list[tuple[str, str]]:
    """Returns (label, value) pairs for the rules at the tournament's tables."""
    first_option = game_named(tournament.rules["game"]).first_option
    overruled = first_option and option_label(first_option)
    terms = [term for term in describe(tournament.rules, tournament.options) if term[0] != overruled]
    return terms if tournament.is_cards else [*terms, (_("Seconds for a turn"), str(tournament.clock))]


def _table_of(notice: Notice) -> str:
    """A real-card table's numbers are in the details, because its round may since have been undone."""
    numbers = {"table": notice.table.number, "round": notice.table.round.number} if notice.table else notice.details
    return _("table %(table)d of round %(round)d") % numbers if "table" in numbers else _("all players")


def _scores_text(scores: list[int] | None) -> str:
    return " ".join(f"{score:+d}".replace("-", "−") if score else "0" for score in scores or ()) or "–"


def _bye_terms(tournament: Tournament) -> str:
    if tournament.old_ranking:
        return _("Spare players get a bye worth 0: from the bottom up, and nobody twice before everybody once.")
    if tournament.format_of(1).survivors:
        return _("Spare players get a bye, which scores 0 and passes that round’s cut.")
    return _(
        "Spare players get a bye worth the round’s average: from the bottom up, and nobody twice before everybody once."
    )


def _format_terms(tournament: Tournament) -> str:
    if tournament.final and tournament.format == Tournament.FormatName.SWISS:
        return _("Everybody plays until the final, reseated by standing, with new table-mates where possible.")
    return str(_FORMATS[Tournament.FormatName(tournament.format)])


def _final_terms(tournament: Tournament) -> list[str]:
    if not tournament.final:
        return []
    terms = [who_qualifies(tournament), final_scoring(tournament), _("The qualifying rounds break a tie in the final.")]
    return [" ".join(terms)]


def _time_terms(tournament: Tournament) -> list[str]:
    terms = []
    if tournament.round_dates and not tournament.is_cards:
        terms.append(_("Check in again for each date, from half an hour before it."))
    if tournament.time_limit:
        limit = _("A round lasts at most %(minutes)d min. After that, the hand in play is the last.")
        terms.append(limit % {"minutes": tournament.time_limit})
        if tournament.format_rules.shares_deals:
            terms.append(_("A deal that a table has no time for earns the average."))
    return terms


def _ranking_terms(tournament: Tournament) -> list[str]:
    terms = [_("Those who did not play rank last.")]
    if tournament.format_rules.shares_deals:
        terms.append(
            _("A voided hand earns the average. If there is only one table, bots play the same deals at a second.")
        )
    return terms
