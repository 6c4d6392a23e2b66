from celery import shared_task

from config.ops.metrics import processes
from config.ops.metrics.processes import ANSWER_TASK, BEAT_TASK
from config.ops.tasks import TASK, run_checks

_answer = shared_task(name=ANSWER_TASK)(processes.answer_doctor)
_beat = shared_task(name=BEAT_TASK)(processes.answer_ping)
_run_patrol = shared_task(name=TASK)(run_checks)
