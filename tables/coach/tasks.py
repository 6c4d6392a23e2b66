from celery import shared_task

from tables.coach.services import hints, reviews

_hint = shared_task(name="coach.hint")(hints.compute_hint)
_review = shared_task(name="coach.review")(reviews.review_next)
