"""Turns a roster's rows into members. It creates accounts and never touches one that it did not create."""

import secrets
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from enum import StrEnum

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.utils.translation import gettext as _

from accounts.clubs import selectors
from accounts.clubs.models import Club, Membership, RosterEntry
from accounts.clubs.rosters import MAX_ROWS, Row
from accounts.clubs.rosters.words import name_key
from accounts.clubs.services.clubs import locked
from accounts.common.errors import Conflict
from accounts.models import User

_MAX_ENTRIES = 4 * MAX_ROWS


class Status(StrEnum):
    NEW = "new"
    # A member who joined without a roster goes by this name. Skipped, unless the organiser says that they differ.
    NAMESAKE = "namesake"
    # The organiser who is importing. Always skipped.
    YOURSELF = "yourself"
    IMPORTED = "imported"
    # Removed before they ever logged in: the account is taken back into the club.
    RETURNING = "returning"
    # They had claimed the account, so only they can decide to come back.
    LEFT = "left"


@dataclass
class Step:
    row: Row
    status: Status
    entry: RosterEntry | None = None


def plan(club: Club, by: User, rows: Sequence[Row]) -> list[Step]:
    """What importing would do with each row. Changes nothing."""
    entries = list(club.roster.select_related("user").order_by("pk"))
    members = dict(club.memberships.values_list("user", "user__display_name"))
    imported = {entry.user_id for entry in entries}
    joined = members.keys() - imported - {by.pk}
    others = Counter(name_key(members[user_id]) for user_id in joined)
    own_names = set() if by.pk in imported else {name_key(by.display_name), name_key(by.username)}
    steps = []
    for row, entry in zip(rows, _recognise(rows, entries), strict=True):
        if entry is None and name_key(row.name) in own_names:
            status, own_names = Status.YOURSELF, set()
        elif entry is None:
            status = Status.NAMESAKE if others[name_key(row.name)] > 0 else Status.NEW
            others[name_key(row.name)] -= 1
        elif entry.user_id in members:
            status = Status.IMPORTED
        else:
            status = Status.LEFT if entry.was_claimed else Status.RETURNING
        steps.append(Step(row, status, entry))
    return steps


def import_rows(
    club: Club, by: User, rows: Sequence[Row], *, skip_namesakes: bool = True, skip_rows: Collection[int] = ()
) -> tuple[list[Step], int]:
    """Returns a step for each row, with its entry unless it was skipped, and how many members were added.

    `skip_rows` are places in `rows`, counted from 0.
    """
    with locked(club):
        selectors.require_staff(club, by)
        steps = plan(club, by, rows)
        kept = [step for index, step in enumerate(steps) if index not in skip_rows]
        wanted = (Status.NEW,) if skip_namesakes else (Status.NEW, Status.NAMESAKE)
        created = _create(club, [step for step in kept if step.status in wanted])
        returning = [step.entry for step in kept if step.entry and step.status == Status.RETURNING]
        added = Membership.objects.bulk_create(
            Membership(club=club, user_id=each.user_id) for each in created + returning
        )
    return steps, len(added)


def _create(club: Club, steps: list[Step]) -> list[RosterEntry]:
    if club.roster.count() + len(steps) > _MAX_ENTRIES:
        message = _("A club can import at most %(most)d people in all.") % {"most": _MAX_ENTRIES}
        raise Conflict("roster_full", message)
    users = User.objects.bulk_create(_account(step.row.name) for step in steps)
    entries = []
    for step, user in zip(steps, users, strict=True):
        row = step.row
        step.entry = RosterEntry(club=club, user=user, name=row.name, note=row.note, identifiers=row.identifiers)
        entries.append(step.entry)
    return RosterEntry.objects.bulk_create(entries)


def _account(name: str) -> User:
    """A guest, so that signing up gives it a username, a password and a recovery code. Nobody can type its colon."""
    username = f"roster:{secrets.token_hex(10)}"
    password = UNUSABLE_PASSWORD_PREFIX + secrets.token_hex(20)
    return User(username=username, username_key=username, display_name=name, password=password, is_guest=True)


def _recognise(rows: Sequence[Row], entries: list[RosterEntry]) -> list[RosterEntry | None]:
    """Pairs rows with entries of the same name, one to one: by number, then by note, then in order."""
    found: list[RosterEntry | None] = [None] * len(rows)
    clues: list[Callable[[Row | RosterEntry], object]] = [
        lambda person: tuple(sorted(person.identifiers.items())) or person.note,
        lambda person: person.note,
        lambda person: None,
    ]
    for clue in clues:
        taken = {entry.pk for entry in found if entry}
        free = defaultdict(list)
        for entry in entries:
            if entry.pk not in taken:
                free[name_key(entry.name), clue(entry)].append(entry)
        for index, row in enumerate(rows):
            found[index] = found[index] or _take(free[name_key(row.name), clue(row)], row)
    return found


def _take(namesakes: list[RosterEntry], row: Row) -> RosterEntry | None:
    """The first whose numbers do not say that it is someone else."""
    for index, entry in enumerate(namesakes[:100]):
        if all(entry.identifiers.get(kind, number) == number for kind, number in row.identifiers.items()):
            return namesakes.pop(index)
    return None
