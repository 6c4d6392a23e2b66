"""Telling the ratings of the ledger's changes, in the ledger's own transaction, so that no crash loses one."""

from accounts.models import User
from tables.models import Hand
from tables.ratings.models import Posting


def can_be_rated(user: User | None) -> bool:
    return user is not None and not user.is_guest and not user.is_bot


def post(hand: Hand, *, at_rated_table: bool) -> None:
    Posting.objects.create(hand=hand, rated=at_rated_table and _can_all_be_rated(hand))


def _can_all_be_rated(hand: Hand) -> bool:
    """Asked of each hand, because a substitute may take a seat at a rated table."""
    users = User.objects.filter(pk__in=[player["user"] for player in hand.players if player["user"]])
    return sum(map(can_be_rated, users)) == len(hand.players)
