"""People online. Each web process remembers whom it has heard from, and posts that every few seconds."""

from collections.abc import Callable
from typing import Any, Final

from asgiref.sync import iscoroutinefunction
from django.http import HttpRequest
from django.utils.decorators import sync_and_async_middleware

from accounts.models import User
from config.dashboard.board import Board
from tables.services import presence

_board: Final = Board[set[int]]("online")


def post() -> None:
    _board.post(presence.heard_lately())


def count() -> int:
    """Each person once, on however many devices and processes. Bot accounts are not people."""
    heard = presence.heard_lately().union(*_board.read())
    return User.objects.filter(pk__in=heard, is_bot=False).count()


@sync_and_async_middleware
def hear_visitors(get_response: Callable[[HttpRequest], Any]) -> Callable[[HttpRequest], Any]:
    """For those who are at no table."""

    def respond(request: HttpRequest) -> Any:
        response = get_response(request)
        _hear(request)
        return response

    async def respond_async(request: HttpRequest) -> Any:
        response = await get_response(request)
        _hear(request)
        return response

    return respond_async if iscoroutinefunction(get_response) else respond


def _hear(request: HttpRequest) -> None:
    """Only if the view has looked its user up. `isinstance` would wake a lazy one, at the cost of two queries."""
    for user in map(vars(request).get, ("user", "_cached_user")):
        if type(user) is User:
            presence.hear(user.pk)
