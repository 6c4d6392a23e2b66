from celery import shared_task

from config import schedule
from config.ops.metrics import processes


@shared_task(name=schedule.TASK)
def _run_job(name: str) -> None:
    schedule.job(name).run_task()


_answer_doctor = shared_task(name=processes.DOCTOR_TASK)(processes.answer_doctor)
