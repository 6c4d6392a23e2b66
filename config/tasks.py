from celery import shared_task

from config.doctor import signs

answer = shared_task(name=signs.ANSWER_TASK)(signs.answer)
