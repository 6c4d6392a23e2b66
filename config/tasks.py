from celery import shared_task

from config.dashboard import beats, patrol
from config.doctor import signs

_answer = shared_task(name=signs.ANSWER_TASK)(signs.answer)
_beat = shared_task(name=beats.BEAT_TASK)(beats.answer)
_run_patrol = shared_task(name=patrol.TASK)(patrol.run)
