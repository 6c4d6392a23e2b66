"""The signals through which `accounts` reaches the apps above it, which it may not import.

An app that stores something about a user connects to these in its `receivers.py`. Receivers of one signal run in no
particular order. Where the order matters, the signal is sent once for each step, with the step as its sender.
"""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

from django.db.models import Model, Q
from django.dispatch import Signal

from accounts.models import User

# These are sent by `collect`, with `user`. Each receiver returns a dict.
account_exporting = Signal()  # sections of the user's data export, by name
me_requested = Signal()  # more fields for the answer of `GET /api/v1/me/`
bot_page_opened = Signal()  # template context for the page "Make this a bot account"
delete_page_opened = Signal()  # template context for the page "Delete my account"

# These are sent with `user`, whose row is locked, before the change is made. A receiver stops it by raising `Refused`.
account_becoming_bot = Signal()
account_closing = Signal()  # the first stage of a deletion

# Sent with `user` for each `DeletionStep`. Receivers take the user out of whatever they are taking part in.
account_leaving = Signal()

# Sent with `user` after the last `DeletionStep`, in the same transaction. Receivers delete their personal data.
account_erasing = Signal()

# Sent with `user`, whose row is locked, in the last stage of a deletion, before the username is freed. Receivers delete
# what they have kept until now, or raise `AccountStillNeeded` to postpone this stage.
account_forgetting = Signal()

# Sent with `guest` and `account` for each `DeletionStep`, before a merge locks those two. Receivers lock the rows that
# other transactions lock before a user, such as a tournament. Otherwise the two transactions could deadlock.
merge_locking = Signal()

# Sent with a `GuestMerge` as `merge` for each `MergeStep`, all in one transaction.
guest_merging = Signal()

# Sent with `user` in the transaction in which an admin's or an organiser's code opens the account, if the person who
# typed the code may not be the account's owner. The cards that are now in play must then stay hidden.
account_handed_over = Signal()

# Sent with `user` in the transaction of an admin's reset or of a recovery. Receivers remove any other way to log in,
# because whoever had taken the account may have added it.
account_recovering = Signal()

# Sent with `user` after the commit of a suspension or a ban.
account_barred = Signal()


class DeletionStep(Enum):
    """The senders of `account_leaving`, in order. This is also the order of their locks: keep it, or risk deadlocks."""

    QUICK_MATCH = auto()  # before tables, because the user's ticket may be turning into a seat
    CLUBS = auto()
    TOURNAMENTS = auto()
    TABLES = auto()


class MergeStep(Enum):
    """The senders of `guest_merging`, in order. This is also the order of their locks: keep it, or risk deadlocks."""

    TOURNAMENTS = auto()  # adds to `kept_tables`
    TABLES = auto()  # completes `kept_tables`, and moves the seats at all other tables
    RESULTS = auto()  # what is computed from hands: statistics and reviews
    CLUBS = auto()
    FRIENDS = auto()


@dataclass
class GuestMerge:
    """A merge in progress. After the last step, every row that refers to `guest` moves, except `kept_rows`."""

    guest: User
    account: User
    # The ids of the tables where the guest keeps their own seat and scores, because the account played there too, or
    # in the same tournament.
    kept_tables: set[str] = field(default_factory=set)
    kept_rows: dict[type[Model], Q] = field(default_factory=dict)


class AccountStillNeeded(Exception):
    """A deleted account's username must stay taken for now, for example because it is under a sanction."""


def collect(signal: Signal, user: User) -> dict[str, Any]:
    """Sends the signal, and joins the dicts that its receivers return."""
    answers: list[tuple[Any, Any]] = signal.send(User, user=user)
    return {name: value for _receiver, answer in answers for name, value in answer.items()}
