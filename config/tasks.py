from celery import shared_task

from config.dashboard import beats, patrol
from config.doctor import signs

answer = shared_task(name=signs.ANSWER_TASK)(signs.answer)
beat = shared_task(name=beats.BEAT_TASK)(beats.answer)
run_patrol = shared_task(name=patrol.TASK)(patrol.run)
