"""A round's score sheets: who sits at each table, what has been entered, and the key that its QR code carries."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import zip_longest
from typing import Any, Final, NamedTuple

from anyascii import anyascii
from django.db.models import QuerySet
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _

from accounts.common.errors import Conflict, Missing
from accounts.common.polls import digest_of
from accounts.models import User
from engine.game import AnyGame
from engine.record import decode_rules
from engine.tally import Question
from tournaments.cards.models import Report
from tournaments.models import Entry, Placement, Round, RoundTable, Tournament
from tournaments.selectors import access, lists

_SIGNATURE_LENGTH: Final = 20
# As surnames, these are not read in their commonest way.
_SURNAMES: Final = dict(zip("曾单解仇查朴区翟覃缪盖乐沈", "增善谢求扎瓢欧宅秦妙葛月审", strict=True))


class State(StrEnum):
    MISSING = "missing"
    UNCONFIRMED = "unconfirmed"
    DISPUTED = "disputed"
    DONE = "done"


class Player(NamedTuple):
    user: User
    name: str  # with a mark, if somebody else has the same
    table: int | None  # the table's number; None for a bye
    seat: int | None
    is_withdrawn: bool


@dataclass(frozen=True)
class Sheet:
    """One table in one round."""

    tournament: Tournament
    table: RoundTable  # with its round loaded
    players: list[Player]  # by seat
    reports: list[Report]

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.players]

    @property
    def lines(self) -> list[tuple[Player, int | None]]:
        """Each player with their score, if the result is in."""
        return list(zip_longest(self.players, self.table.scores or ()))

    @property
    def lineup(self) -> str:
        """Changes when the players do, so that a form or a printed sheet can tell that it is out of date."""
        return digest_of(*(player.user.pk for player in self.players))[:6]

    @property
    def key(self) -> str:
        """Whoever has it may read this sheet and hand in its scores, and nothing else."""
        return self.table.public_id + _signature(self.table.public_id)

    @property
    def path(self) -> str:
        return reverse("cards:sheet", args=[self.key], query={"lineup": self.lineup})

    @property
    def handed_in(self) -> list[Report]:
        return [report for report in self.reports if report.scores and not report.overruled]

    @property
    def state(self) -> State:
        versions = {tuple(scores) for scores in (self.table.scores, *(r.scores for r in self.handed_in)) if scores}
        if len(versions) > 1:
            return State.DISPUTED
        return State.DONE if self.table.scores else State.UNCONFIRMED if versions else State.MISSING

    @property
    def is_open(self) -> bool:
        """Whether its round is still being played. After that, only an organiser can change it."""
        return self.table.round.finished_at is None and not self.tournament.is_over

    @property
    def rules(self) -> tuple[AnyGame, Any]:
        return decode_rules({**self.tournament.rules, "stake": self.table.round.stake})

    @property
    def questions(self) -> Sequence[Question]:
        """What to ask about each hand. There are none if the game can only take a round's totals."""
        game, rules = self.rules
        return game.tally.questions(rules) if game.tally else ()

    def report_of(self, phone: str) -> Report:
        """Returns what this phone has entered, or else a new and unsaved report."""
        hashed = digest_of(self.table.public_id, phone)
        found = next((report for report in self.reports if report.phone == hashed), None)
        return found or Report(table=self.table, phone=hashed)

    def hands_behind(self, scores: list[int]) -> list[dict[str, Any]]:
        """Returns the hands that add up to these scores, if anybody has entered them."""
        return next((report.hands for report in self.reports if report.totals == scores), [])


def require_real_cards(tournament: Tournament) -> None:
    if not tournament.is_cards:
        raise Conflict("not_real_cards", _("This tournament is played online, not with real cards."))


def round_of(tournament: Tournament, number: object = None) -> Round | None:
    """Returns the round with this number, which may be anything typed in an address, or else the latest."""
    rounds = {str(each.number): each for each in tournament.rounds.all()}
    return rounds.get(str(number)) or rounds.get(str(tournament.round_number))


def sheets_of(tournament: Tournament, tables: Iterable[RoundTable], *, for_staff: bool = True) -> list[Sheet]:
    """Takes a constant number of queries. The tables must have their round loaded."""
    rows = list(tables)
    players, reports = defaultdict(list), defaultdict(list)
    for player in _players(tournament, Placement.objects.filter(table__in=rows), for_staff=for_staff):
        players[player.table].append(player)
    for report in Report.objects.filter(table__in=rows):
        reports[report.table_id].append(report)
    return [Sheet(tournament, row, players[row.number], reports[row.pk]) for row in rows]


def sheet_of(tournament: Tournament, table_id: str) -> Sheet:
    require_real_cards(tournament)
    own = RoundTable.objects.filter(round__tournament=tournament).select_related("round")
    if not (table_id.isalnum() and (found := list(own.filter(code=table_id)))):
        raise Missing("no_such_table", _("There is no such table. Its round may have been undone."))
    return sheets_of(tournament, found)[0]


def sheet_with_key(key: str) -> Sheet:
    code, signature = key[:-_SIGNATURE_LENGTH], key[-_SIGNATURE_LENGTH:]
    if constant_time_compare(signature, _signature(code)):
        for tournament_id in RoundTable.objects.filter(code=code).values_list("round__tournament", flat=True):
            return sheet_of(access.find(tournament_id), code)
    raise Missing("no_such_sheet", _("This score sheet is no longer in use. Ask the organiser for the new one."))


def seating_of(tournament: Tournament, played: Round, *, for_staff: bool) -> list[Player]:
    """Returns everybody who has a seat or a bye in the round, by table and seat."""
    return _players(tournament, played.placements.all(), for_staff=for_staff)


def seating_digest(played: Round) -> str:
    """Changes when anybody is moved."""
    return digest_of(played.pk, *played.placements.order_by("user").values_list("user", "table", "seat"))


def unseated(tournament: Tournament) -> QuerySet[User]:
    """Returns those who have entered since the latest round was drawn."""
    placed = Placement.objects.filter(round__tournament=tournament, round__number=tournament.round_number)
    entered = tournament.entries.filter(status=Entry.Status.CHECKED_IN).exclude(user__in=placed.values("user"))
    return User.objects.filter(pk__in=entered.values("user"))


def in_pinyin(name: str) -> list[str]:
    """A key that sorts Chinese names as a register does: by the sound of each character in turn."""
    spoken = _SURNAMES.get(name[:1], name[:1]) + name[1:]
    return [f"{anyascii(character).lower()} {written}" for character, written in zip(spoken, name, strict=True)]


def _players(tournament: Tournament, placements: QuerySet[Placement], *, for_staff: bool) -> list[Player]:
    rows = list(placements.select_related("user", "table").order_by("table__number", "seat"))
    names = lists.names_of(tournament, [row.user for row in rows], for_staff=for_staff)
    gone = set(tournament.entries.filter(status=Entry.Status.WITHDRAWN).values_list("user", flat=True))
    return [
        Player(row.user, names[row.user_id], row.table.number if row.table else None, row.seat, row.user_id in gone)
        for row in rows
    ]


def _signature(code: str) -> str:
    return salted_hmac("dizhu.score-sheet", code, algorithm="sha256").hexdigest()[:_SIGNATURE_LENGTH]
