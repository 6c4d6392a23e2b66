"""Django's ASGI handler, changed so that every request gives its database connection back to the pool."""

import asyncio
from typing import Any

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIHandler
from django.core.handlers.exception import response_for_exception
from django.db import close_old_connections
from django.http import HttpRequest, HttpResponseBase


class PageHandler(ASGIHandler):
    """A connection belongs to a thread. Django closes only that of the request's own thread, when the request ends."""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # Daphne cancels a request ten seconds after its client has gone, which would skip the closing.
        await asyncio.shield(super().__call__(scope, receive, send))

    async def handle(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().handle(scope, receive, send)
        except Exception:  # even the error page failed
            await sync_to_async(close_old_connections)()
            raise

    async def _get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        """Django would render the 403 and 404 pages, which name the visitor, on another thread."""
        try:
            response: HttpResponseBase = await super()._get_response_async(request)  # type: ignore[misc]
        except Exception as error:
            response = await sync_to_async(response_for_exception)(request, error)
        return response
