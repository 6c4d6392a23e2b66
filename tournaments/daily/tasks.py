from celery import shared_task

from tournaments.daily.services import playing

_open_today = shared_task(name=playing.OPENING_TASK)(playing.open_today)
