import shutil
from http import HTTPStatus
from typing import Final

from django.conf import settings
from django.db import DatabaseError, connection
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache

from accounts.common import errors

_LEAST_FREE_BYTES: Final = 256 * 1024  # a few moves


@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    status = _status()
    return JsonResponse({"status": status}, status=HTTPStatus.OK if status == "ok" else HTTPStatus.SERVICE_UNAVAILABLE)


def has_no_room_for_sqlite() -> bool:
    """SQLite reuses its log, so its writes go on for a while after the disk has filled."""
    return not settings.DIZHU_PRODUCTION and shutil.disk_usage(settings.DIZHU_HOME).free < _LEAST_FREE_BYTES


def probe_postgresql_disk() -> None:
    """A new table needs a new block, so this fails on a full disk."""
    with connection.cursor() as cursor:
        cursor.execute("CREATE TEMPORARY TABLE disk_probe ON COMMIT DROP AS SELECT 1")


def probe_while_disk_is_full() -> None:
    """Keeps /healthz failing until there is room: on PostgreSQL the pulse needs no new block, so it would not."""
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
