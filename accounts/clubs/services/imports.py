"""Turns a roster's rows into members. It creates accounts, and never changes one that it did not create."""

import secrets
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import product

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.utils.translation import gettext as _

from accounts.clubs import selectors
from accounts.clubs.models import MAX_NOTE_LENGTH, Club, Membership, RosterEntry
from accounts.clubs.rosters import MAX_ROWS, Doubt, Row
from accounts.clubs.rosters.words import name_key
from accounts.clubs.services.clubs import clean_text, locked
from accounts.common.errors import Conflict, InvalidField
from accounts.common.text import printable_line
from accounts.models import User
from accounts.names import clean_display_name
from accounts.sanctions.selectors import require_not_muted

_MAX_ENTRIES = 4 * MAX_ROWS


class Status(StrEnum):
    NEW = "new"
    # New, but a member who joined without a roster has this name. Only the organiser knows if they are one person.
    NAMESAKE = "namesake"
    IMPORTED = "imported"
    # Removed before they ever logged in: the account is added to the club again.
    RETURNING = "returning"
    # They had claimed the account, so only they can decide to come back.
    LEFT = "left"


@dataclass
class Step:
    """What an import does with one row. `index` is the row's place in the roster, counted from 0."""

    index: int
    row: Row
    status: Status
    entry: RosterEntry | None
    doubt: Doubt | None
    is_left_out: bool = False

    @property
    def can_be_added(self) -> bool:
        return self.status in (Status.NEW, Status.NAMESAKE, Status.RETURNING)


@dataclass(frozen=True)
class Choices:
    """The rows, by index, that the organiser leaves out, and the doubtful rows or namesakes that they put back."""

    skip_rows: Collection[int] = ()
    restore_rows: Collection[int] = ()
    skip_namesakes: bool = False


_DEFAULTS = Choices()


def plan(club: Club, by: User, rows: Sequence[Row], choices: Choices = _DEFAULTS) -> list[Step]:
    """What importing would do with each row. Changes nothing."""
    entries = list(club.roster.select_related("user").order_by("pk"))
    members = dict(club.memberships.values_list("user", "user__display_name"))
    imported = {entry.user_id for entry in entries}
    joined = Counter(name_key(members[user_id]) for user_id in members.keys() - imported - {by.pk})
    steps = []
    for index, (row, entry) in enumerate(zip(rows, _match_entries(rows, entries), strict=True)):
        if entry is None:
            status = Status.NAMESAKE if joined[name_key(row.name)] > 0 else Status.NEW
            joined[name_key(row.name)] -= not row.doubt
        elif entry.user_id in members:
            status = Status.IMPORTED
        else:
            status = Status.LEFT if entry.was_claimed else Status.RETURNING
        steps.append(Step(index, row, status, entry, None if status == Status.IMPORTED else row.doubt))
    if by.pk not in imported and (own := _own_step(by, steps)):
        own.doubt = Doubt.YOURSELF
    for step in steps:
        step.is_left_out = step.index in choices.skip_rows or bool(
            step.doubt and step.index not in choices.restore_rows
        )
    return steps


def import_rows(club: Club, by: User, rows: Sequence[Row], choices: Choices = _DEFAULTS) -> tuple[list[Step], int]:
    """Returns a step for each row, with its entry unless it was skipped, and how many members were added."""
    with locked(club):
        selectors.require_staff(club, by)
        require_not_muted(by)
        steps = plan(club, by, rows, choices)
        wanted = [step for step in steps if step.can_be_added and not step.is_left_out]
        if choices.skip_namesakes:
            wanted = [step for step in wanted if step.status != Status.NAMESAKE or step.index in choices.restore_rows]
        returning = [step.entry for step in wanted if step.entry]
        created = _create(club, [step for step in wanted if not step.entry])
        teams = _teams_of(club, by, steps)
        _change_teams(club, teams)
        added = Membership.objects.bulk_create(
            Membership(club=club, user_id=each.user_id, team=teams.get(each.user_id, ""))
            for each in created + returning
        )
    return steps, len(added)


def add_person(club: Club, by: User, *, name: str, note: str = "") -> User:
    """Adds one person to the roster and the club. Somebody with a member's name needs a remark of their own."""
    if not (name := clean_display_name(name)):
        raise InvalidField("name", "invalid_display_name", _("A display name needs a visible character."))
    note = printable_line(clean_text("note", note, MAX_NOTE_LENGTH))
    with locked(club):
        selectors.require_staff(club, by)
        require_not_muted(by)
        members = club.memberships.values_list("user__display_name", "user__roster_entry__note")
        notes = {name_key(remark or "") for known, remark in members if name_key(known) == name_key(name)}
        if notes and name_key(note) in {"", *notes}:
            message = _("The club already has a %(name)s. If this is another person, add a remark that says which.")
            raise InvalidField("note", "namesake", message % {"name": name})
        (entry,) = _create(club, [Step(0, Row(1, name, note), Status.NEW, None, None)])
        Membership.objects.create(club=club, user=entry.user)
    return entry.user


def _teams_of(club: Club, by: User, steps: list[Step]) -> dict[int, str]:
    """Returns the roster's teams by user id, with those who were left out because they had joined by themselves."""
    joined = defaultdict(list)
    for member in selectors.members_of(club).exclude(roster_entry__club=club).only("display_name"):
        joined[name_key(member.display_name)].append(member.pk)
    teams = {}
    for step in steps:
        if step.row.team is None:
            continue
        if step.entry:
            teams[step.entry.user_id] = step.row.team
        elif step.doubt == Doubt.YOURSELF:
            teams[by.pk] = step.row.team
        elif step.status == Status.NAMESAKE and len(namesakes := joined[name_key(step.row.name)]) == 1:
            teams[namesakes[0]] = step.row.team
    return teams


def _change_teams(club: Club, teams: dict[int, str]) -> None:
    moving = defaultdict(list)
    for user_id, team in club.memberships.values_list("user", "team"):
        if teams.get(user_id, team) != team:
            moving[teams[user_id]].append(user_id)
    for team, user_ids in moving.items():
        club.memberships.filter(user__in=user_ids).update(team=team)


def _own_step(organiser: User, steps: list[Step]) -> Step | None:
    """The first new row with the organiser's name, or else the only one with it as a nickname.

    An organiser who fills in a form for others is the submitter of several rows, so that does not count.
    """
    own_names = {name_key(organiser.display_name), name_key(organiser.username)}
    new = [step for step in steps if not step.entry and not step.doubt]
    named = [step for step in new if name_key(step.row.name) in own_names]
    nicknamed = [step for step in new if not own_names.isdisjoint(map(name_key, step.row.nicknames))]
    return next(iter(named or (nicknamed if len(nicknamed) == 1 else [])), None)


def _create(club: Club, steps: list[Step]) -> list[RosterEntry]:
    if club.roster.count() + len(steps) > _MAX_ENTRIES:
        message = _("A club can import at most %(most)d people in all.") % {"most": _MAX_ENTRIES}
        raise Conflict("roster_full", message)
    users = User.objects.bulk_create(_new_guest(step.row.name) for step in steps)
    entries = []
    for step, user in zip(steps, users, strict=True):
        row = step.row
        step.entry = RosterEntry(club=club, user=user, name=row.name, note=row.note, identifiers=row.identifiers)
        entries.append(step.entry)
    return RosterEntry.objects.bulk_create(entries)


def _new_guest(name: str) -> User:
    """A guest, who can sign up later. Nobody else can take its username, because sign-up refuses a colon."""
    username = f"roster:{secrets.token_hex(10)}"
    password = UNUSABLE_PASSWORD_PREFIX + secrets.token_hex(20)
    return User(username=username, username_key=username, display_name=name, password=password, is_guest=True)


def _match_entries(rows: Sequence[Row], entries: list[RosterEntry]) -> list[RosterEntry | None]:
    """Pairs rows with entries of the same name, one to one: by number, then by remark, then in order.

    Doubtful rows are paired last, so that a repeat does not take the entry of the row that it repeats.
    """
    found: list[RosterEntry | None] = [None] * len(rows)
    clues: list[Callable[[Row | RosterEntry], object]] = [
        lambda person: tuple(sorted(person.identifiers.items())) or person.note,
        lambda person: person.note,
        lambda person: None,
    ]
    for is_doubtful, clue in product((False, True), clues):
        taken = {entry.pk for entry in found if entry}
        free = defaultdict(list)
        for entry in entries:
            if entry.pk not in taken:
                free[name_key(entry.name), clue(entry)].append(entry)
        for index, row in enumerate(rows):
            if not found[index] and bool(row.doubt) == is_doubtful:
                found[index] = _take(free[name_key(row.name), clue(row)], row)
    return found


def _take(namesakes: list[RosterEntry], row: Row) -> RosterEntry | None:
    """Removes and returns the first entry whose numbers do not contradict the row's."""
    for index, entry in enumerate(namesakes[:100]):
        if all(entry.identifiers.get(kind, number) == number for kind, number in row.identifiers.items()):
            return namesakes.pop(index)
    return None
