from celery import shared_task

from tournaments.services import director, schedule

advance = shared_task(name=schedule.TASK)(director.advance)
