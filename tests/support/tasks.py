"""Celery's real queues, worked off in the test's own thread, so that a test decides when things happen."""

from django.utils.module_loading import autodiscover_modules

from config.celery import app
from tables.live import schedule
from tournaments.services import schedule as tournament_schedule


def queued():
    """Takes each waiting task off the broker, those queued meanwhile too, as (name, arguments)."""
    with app.connection() as connection:
        channel = connection.default_channel
        while message := next(filter(None, (channel.basic_get(queue, no_ack=True) for queue in app.amqp.queues)), None):
            yield message.headers["task"], message.decode()[0]


def work_off():
    """One sweep, and then every task until none is left. It needs `transactional_db`: tasks wait for a commit."""
    autodiscover_modules("tasks")
    schedule.sweep()
    tournament_schedule.sweep()
    for name, arguments in queued():
        app.tasks[name](*arguments)


def lose_tasks():
    return list(queued())
