from celery import shared_task

from tournaments.services import director, schedule

_advance = shared_task(name=schedule.TASK)(director.advance)
