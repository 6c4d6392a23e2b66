"""The health check at /healthz, and detecting a full disk."""

import shutil
from http import HTTPStatus
from typing import Final

from django.conf import settings
from django.db import DatabaseError, connection
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache

from accounts.common import errors

_MIN_FREE_BYTES: Final = 256 * 1024  # enough for a few moves


@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    status = _status()
    return JsonResponse({"status": status}, status=HTTPStatus.OK if status == "ok" else HTTPStatus.SERVICE_UNAVAILABLE)


def has_no_room_for_sqlite() -> bool:
    """Ask the file system, because SQLite reuses its log and can still write for a while on a full disk."""
    return not settings.DIZHU_PRODUCTION and shutil.disk_usage(settings.DIZHU_HOME).free < _MIN_FREE_BYTES


def probe_postgresql_disk() -> None:
    """Raise an error if PostgreSQL's disk is full: a new table needs a new block."""
    with connection.cursor() as cursor:
        cursor.execute("CREATE TEMPORARY TABLE disk_probe ON COMMIT DROP AS SELECT 1")


def probe_while_disk_is_full() -> None:
    """Keep /healthz failing until there is room. The pulse needs no new block on PostgreSQL, so it would succeed."""
    if errors.disk_was_just_full():
        try:
            probe_postgresql_disk()
        finally:
            connection.close()


def _status() -> str:
    if errors.disk_was_just_full() or has_no_room_for_sqlite():
        return "disk_full"
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except DatabaseError:
        return "no_database"
    return "ok"
