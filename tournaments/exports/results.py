"""A tournament's results as rows of text and numbers, in the reader's language."""

from collections import Counter
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from accounts.models import User
from tournaments import wording
from tournaments.models import Tournament
from tournaments.services import log
from tournaments.services.standings import Line

Row = list[str | int]


@dataclass(frozen=True)
class Sheet:
    title: str
    heading: list[str]
    rows: list[Row]


def standings_sheet(tournament: Tournament, lines: list[Line]) -> Sheet:
    """A score is the sum of its rounds and its correction."""
    rounds = range(1, tournament.round_number + 1)
    heading = [_("Rank"), _("Name"), _("Username"), pgettext("standings", "Score")]
    heading += [_("Round %(round)s") % {"round": number} for number in rounds]
    heading += [_("Correction"), _("Hand points"), _("Hands won"), _("Table-mates’ scores"), _("Byes"), _("Status")]
    rows: list[Row] = []
    for line in lines:
        user, standing = line.entry.user, line.standing
        by_round = Counter[int]()
        for hand in standing.hands:
            by_round[hand.round] += hand.score
        who: Row = [standing.rank, user.display_name, _username(user), standing.score]
        details = [standing.correction, standing.points, standing.wins, standing.opponents, standing.byes]
        rows.append([*who, *(by_round[number] for number in rounds), *details, line.entry.get_status_display()])
    return Sheet(_("Standings"), heading, rows)


def _username(user: User) -> str:
    """A guest's is made up by us, and means nothing to an organiser."""
    return "" if user.is_guest else user.username


def hands_sheet(lines: list[Line]) -> Sheet:
    heading = [pgettext("column", "Round"), pgettext("column", "Table"), pgettext("column", "Hand")]
    heading += [_("Name"), _("Username"), _("Hand points"), pgettext("standings", "Score"), _("Remarks")]
    played = [(hand, line.entry.user) for line in lines for hand in line.standing.hands]
    rows: list[Row] = []
    for hand, user in sorted(played, key=lambda pair: pair[0]):
        where: Row = [hand.round, hand.table, hand.hand, user.display_name, _username(user)]
        rows.append([*where, hand.points, hand.score, _("Voided") if hand.voided else ""])
    return Sheet(_("Hand by hand"), heading, rows)


def log_sheet(tournament: Tournament) -> Sheet:
    rows: list[Row] = [
        [f"{notice.made_at.astimezone(tournament.zone):%Y-%m-%d %H:%M:%S}", wording.sentence(notice)]
        for notice in log.notices_of(tournament)
    ]
    return Sheet(_("Organisers’ log"), [_("Time"), _("What happened")], rows)
