"""The Celery app. Bots and the coach have their own queues, so that other machines can take over their work."""

import sys

from celery import Celery
from celery.signals import task_postrun
from django.db import close_old_connections
from kombu.transport import TRANSPORT_ALIASES

QUEUES = ("tables", "bots", "coach")

TRANSPORT_ALIASES["local"] = "config.server.local_broker:Transport"

_search_path = list(sys.path)
app = Celery("dizhu")
# Celery puts the working directory first in sys.path. A folder there called `tables` or `config` would hide ours.
sys.path[:] = _search_path

app.set_default()
app.config_from_object("django.conf:settings", namespace="CELERY")
app.conf.update(
    task_default_queue="tables",
    task_queues={queue: {} for queue in QUEUES},
    task_routes={
        "tables.play_for_bot": {"queue": "bots"},
        "tables.play_for_expert": {"queue": "bots"},
        "coach.hint": {"queue": "bots"},
        "coach.review": {"queue": "coach"},
    },
    CELERY_DB_REUSE_MAX=1000,
)
app.autodiscover_tasks()


@task_postrun.connect
def _drop_broken_connections(**_: object) -> None:
    """Celery reuses a connection for many tasks, even after a database restart has broken it."""
    close_old_connections()
