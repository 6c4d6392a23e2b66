"""Who sat where in a finished hand, under the names that they have now."""

from collections.abc import Sequence
from typing import Any

from accounts.models import User
from tables.models import Hand
from tables.wording import bot_name, seat_name


def players_of(hands: Sequence[Hand]) -> list[list[dict[str, Any]]]:
    """By hand and seat, in one query."""
    ids = {player["user"] for hand in hands for player in hand.players if player["user"]}
    names = {str(user.pk): user.display_name for user in User.objects.filter(pk__in=ids)}

    def named(seat: int, user: str | None, bot: str | None) -> dict[str, Any]:
        name = bot_name(bot, seat) if bot else names.get(user or "", seat_name(seat))
        return {"name": name, "user": user, "bot": bot}

    return [[named(seat, one["user"], one["bot"]) for seat, one in enumerate(hand.players)] for hand in hands]
