"""A tournament's results as rows of text and numbers, in the reader's language."""

from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from accounts.models import User
from tournaments import figures
from tournaments.formats.scoring import Score
from tournaments.models import Entry, Tournament
from tournaments.services import log, standings
from tournaments.services.standings import Line

Cell = str | int | float
Row = list[Cell]


@dataclass(frozen=True)
class Sheet:
    title: str
    heading: list[str]
    rows: list[Row]


def standings_sheet(tournament: Tournament, lines: list[Line], *, for_staff: bool) -> Sheet:
    """A score is the sum of its rounds and its correction. After those come the other figures that decide the order."""
    rounds = range(1, tournament.round_number + 1)
    others = [column for column in figures.columns_of(tournament) if column.measure != "score"]
    names = log.names_of(tournament, [line.entry.user for line in lines], for_staff=for_staff)
    heading = [_("Rank"), _("Name"), _("Username"), pgettext("standings", "Score")]
    heading += [_("Round %(round)s") % {"round": number} for number in rounds]
    heading += [_("Correction"), *(str(column.label) for column in others), _("Place by lot"), _("Status")]
    rows: list[Row] = []
    for line in lines:
        user, standing = line.entry.user, line.standing
        row: Row = [standing.rank, names[user.pk], _username(user), _number(standing.score)]
        row += [_round_cell(tournament, line, number) for number in rounds]
        row += [standing.correction, *(_number(column.value(line)) for column in others), standing.lot_place or ""]
        status = line.entry.get_status_display()
        rows.append([*row, status if standing.played else f"{status} · {_('Did not play')}"])
    return Sheet(_("Standings"), heading, rows)


def _round_cell(tournament: Tournament, line: Line, number: int) -> Cell:
    if scores := [hand.score for hand in line.standing.hands if hand.round == number]:
        return _number(sum(scores))
    if number in line.standing.byes:
        worth = line.standing.byes[number]
        return _("Bye (%(score)d)") % {"score": worth} if worth else pgettext("standings", "Bye")
    if line.entry.cut_after is not None and line.entry.cut_after < number:
        return str(Entry.Status.ELIMINATED.label)
    is_in_play = number == tournament.round_number and not (tournament.is_over or tournament.next_round_at)
    return "" if is_in_play and line.entry.status == Entry.Status.CHECKED_IN else _("Missed")


def hands_sheet(tournament: Tournament, lines: list[Line], *, for_staff: bool) -> Sheet:
    """Every seat of every hand, since each score depends on the others'."""
    results = standings.results_of(tournament)
    people = User.objects.in_bulk({result.player for result in results if result.player})
    names = log.names_of(tournament, list(people.values()), for_staff=for_staff)
    ranked = {line.entry.user_id for line in lines}
    heading = [pgettext("column", "Round"), pgettext("column", "Table"), pgettext("column", "Hand")]
    heading += [_("Name"), _("Username"), _("Hand points"), pgettext("standings", "Score"), _("Remarks")]
    rows: list[Row] = []
    for result, score in zip(results, tournament.system.worth(results), strict=True):
        if result.player is None:
            who: Row = [_("A bot"), ""]
        else:
            who = [names[result.player], _username(people[result.player])]
        remarks = [_("Voided")] if result.voided else []
        if result.player is not None and result.player not in ranked:
            remarks.append(_("Stand-in, not ranked"))
        rows.append([result.round, result.table, result.hand, *who, result.points, _number(score), " · ".join(remarks)])
    return Sheet(_("Hand by hand"), heading, rows)


def log_sheet(tournament: Tournament, *, for_staff: bool) -> Sheet:
    rows: list[Row] = [
        [f"{line.made_at.astimezone(tournament.zone):%Y-%m-%d %H:%M:%S}", line.text]
        for line in log.told(tournament, log.notices_of(tournament), for_staff=for_staff)
    ]
    return Sheet(_("Organisers’ log"), [_("Time"), _("What happened")], rows)


def _number(score: Score) -> int | float:
    return int(score) if score.denominator == 1 else round(float(score), 4)


def _username(user: User) -> str:
    """A guest's is made up by us, and means nothing to an organiser."""
    return "" if user.is_guest else user.username
