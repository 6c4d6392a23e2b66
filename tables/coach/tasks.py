from celery import shared_task

from tables.coach import hints, judging

_hint = shared_task(name="coach.hint")(hints.think_of_hint)
_review = shared_task(name="coach.review")(judging.work_a_spell)
