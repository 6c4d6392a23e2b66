"""Who sat where in a finished hand, under the names that they have now."""

from collections.abc import Sequence
from typing import Any

from accounts.models import User
from tables.models import Hand
from tables.wording import bot_name, seat_name


def players_of(hands: Sequence[Hand]) -> list[list[dict[str, Any]]]:
    """By hand and seat, in one query."""
    ids = {player["user"] for hand in hands for player in hand.players if player["user"]}
    users = {str(user.pk): user for user in User.objects.filter(pk__in=ids)}

    def named(seat: int, user_id: str | None, level: str | None) -> dict[str, Any]:
        user = users.get(user_id or "")
        name = user.display_name if user else bot_name(level, seat) if level else seat_name(seat)
        return {"name": name, "user": user_id, "bot": level, "is_bot": bool(user and user.is_bot)}

    return [[named(seat, one["user"], one["bot"]) for seat, one in enumerate(hand.players)] for hand in hands]
