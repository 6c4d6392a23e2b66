"""Working off the reviews that are owed, a short spell at a time, so that a crash or a stop loses little."""

import logging
import threading
import time
from datetime import timedelta
from typing import Final

from celery import current_app
from django.core.cache import cache
from django.db.models import QuerySet
from django.utils import timezone

from accounts.site.errors import Refused
from engine.decoding import encode
from tables import thinking
from tables.coach.models import Review
from tables.replays.frames import played_back
from tables.thinker import NoAnswer, WarmingUp

LEASE: Final = timedelta(seconds=30)  # a review whose worker died is taken up again after this
_RETRY: Final = timedelta(seconds=1)
_MOST_FAILURES: Final = 3
_SECONDS_IN_A_SPELL: Final = 2

_QUEUED_KEY: Final = "coach:queued"
_SECONDS_QUEUED: Final = 5

_logger = logging.getLogger(__name__)

_one_thread = threading.Lock()  # the worker's other threads are for live play


def queue_if_due() -> None:
    """The task finds its own review, so one in the queue is enough."""
    if _due().exists() and cache.add(_QUEUED_KEY, True, _SECONDS_QUEUED):
        current_app.send_task("coach.review", ignore_result=True, expires=_SECONDS_QUEUED)


def work_a_spell() -> None:
    """On the review that has waited longest. Safe to run at any time, any number of times."""
    cache.delete(_QUEUED_KEY)
    if not _one_thread.acquire(blocking=False):
        return
    try:
        if review := _claim():
            _work_on(review)
    finally:
        _one_thread.release()
    queue_if_due()


def _due() -> QuerySet[Review]:
    return Review.objects.filter(status=Review.Status.QUEUED, due_at__lte=timezone.now())


def _claim() -> Review | None:
    review = _due().order_by("due_at").select_related("hand").first()
    if review is None:
        return None
    until = timezone.now() + LEASE
    claimed = _as_read(review).update(due_at=until)
    review.due_at = until
    return review if claimed else None


def _as_read(review: Review) -> QuerySet[Review]:
    """Empty once another worker has claimed it."""
    return Review.objects.filter(pk=review.pk, due_at=review.due_at)


def _work_on(review: Review) -> None:
    rest = timedelta()
    try:
        _judge(review)
    except WarmingUp:
        rest = _RETRY
    except (NoAnswer, Refused) as failure:
        _logger.warning("The review of hand %d, seat %d failed: %s", review.hand_id, review.seat, failure)
        rest, review.failures = _RETRY, review.failures + 1
        if review.failures >= _MOST_FAILURES:
            review.status = Review.Status.FAILED
    _as_read(review).update(
        appraisals=review.appraisals, status=review.status, failures=review.failures, due_at=timezone.now() + rest
    )


def _judge(review: Review) -> None:
    """Each decision from the view that its player had, with a seed that makes a second opinion the same."""
    played, stop_at = played_back(review.hand), time.monotonic() + _SECONDS_IN_A_SPELL
    own_steps = [step for step in played.steps if step.seat == review.seat]
    for step in own_steps[len(review.appraisals) :]:
        if time.monotonic() > stop_at:
            return
        view, seed = played.game.view(step.before, step.seat), f"review:{len(review.appraisals)}"
        review.appraisals.append(encode(thinking.appraise(played.game.name, view, step.action, seed)))
        review.failures = 0
    review.status = Review.Status.DONE
