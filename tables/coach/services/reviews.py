"""Requesting a review, and computing it. A task works for a few seconds at a time, so a crash loses little."""

import logging
import threading
import time
from datetime import datetime, timedelta
from typing import Final

from celery import current_app
from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.common.errors import Conflict, Refused
from accounts.common.limits import TooManyAttempts
from accounts.common.probes import Probe
from accounts.common.transactions import write_transaction
from accounts.models import User
from accounts.selectors import lock_account
from engine.record import encode
from tables.bots import process
from tables.bots.process import NoAnswer, WarmingUp
from tables.coach.models import Review
from tables.coach.selectors import has_coach, own_seat
from tables.models import Hand
from tables.replays.selectors import played_back

MAX_REQUESTS_IN_A_WINDOW: Final = 10

LEASE: Final = timedelta(seconds=30)  # if a worker dies, another takes over its review after this time
_RETRY_DELAY: Final = timedelta(seconds=1)
_MAX_FAILURES: Final = 3
_SECONDS_PER_TASK: Final = 2

_TASK_EXPIRY_SECONDS: Final = 5

_logger = logging.getLogger(__name__)

_review_lock = threading.Lock()  # only one thread reviews, since the coach has one process


def request_review(hand: Hand, user: User) -> Review:
    """Queues a review of the user's play in a released hand. A repeat changes nothing, unless the review failed."""
    seat = own_seat(hand, user)
    played_back(hand)  # refuses a damaged hand
    if not has_coach(hand):
        raise Conflict("no_coach", _("This game has no coach."))
    with write_transaction():
        lock_account(user.pk)  # so that the rate limit counts concurrent requests
        review = Review.objects.filter(hand=hand, seat=seat).first()
        if review and review.status != Review.Status.FAILED:
            return review
        now = timezone.now()
        window = timedelta(seconds=settings.DIZHU_ATTEMPT_WINDOW)
        if Review.objects.filter(user=user, asked_at__gt=now - window).count() >= MAX_REQUESTS_IN_A_WINDOW:
            raise TooManyAttempts
        fields = {"user": user, "asked_at": now, "status": Review.Status.QUEUED, "due_at": now, "failures": 0}
        review, _created = Review.objects.update_or_create(hand=hand, seat=seat, defaults=fields)
        transaction.on_commit(queue_if_due, robust=True)
    return review


def queue_if_due() -> None:
    """Starts on the next review at once. If the task is lost, the job in config/schedule.py finds the review."""
    if is_any_due():
        current_app.send_task("coach.review", ignore_result=True, expires=_TASK_EXPIRY_SECONDS)


def review_next() -> None:
    """Works for a few seconds on the review that has waited longest. It is safe to run at any time, and twice."""
    if not _review_lock.acquire(blocking=False):
        return
    try:
        if review := _claim():
            _work_on(review)
    finally:
        _review_lock.release()
    queue_if_due()


def _due(now: datetime) -> QuerySet[Review]:
    return Review.objects.filter(status=Review.Status.QUEUED, due_at__lte=now)


is_any_due: Final = Probe(_due)


def _claim() -> Review | None:
    review = _due(timezone.now()).order_by("due_at").select_related("hand").first()
    if review is None:
        return None
    until = timezone.now() + LEASE
    claimed = _if_still_claimed(review).update(due_at=until)
    review.due_at = until
    return review if claimed else None


def _if_still_claimed(review: Review) -> QuerySet[Review]:
    """Returns the review's row, or no row if another worker has claimed it since we read it."""
    return Review.objects.filter(pk=review.pk, due_at=review.due_at)


def _work_on(review: Review) -> None:
    delay = timedelta()
    try:
        _judge(review)
    except WarmingUp:
        delay = _RETRY_DELAY
    except (NoAnswer, Refused) as failure:
        _logger.warning("The review of hand %d, seat %d failed: %s", review.hand_id, review.seat, failure)
        delay, review.failures = _RETRY_DELAY, review.failures + 1
        if review.failures >= _MAX_FAILURES:
            review.status = Review.Status.FAILED
    _if_still_claimed(review).update(
        appraisals=review.appraisals, status=review.status, failures=review.failures, due_at=timezone.now() + delay
    )


def _judge(review: Review) -> None:
    """Appraises each action from the view that its player had. The fixed seed makes the result repeatable."""
    played, stop_at = played_back(review.hand), time.monotonic() + _SECONDS_PER_TASK
    own_steps = [step for step in played.steps if step.seat == review.seat]
    for step in own_steps[len(review.appraisals) :]:
        if time.monotonic() > stop_at:
            return
        view, seed = played.game.view(step.before, step.seat), f"review:{len(review.appraisals)}"
        review.appraisals.append(encode(process.appraise(played.game.name, view, step.action, seed)))
        review.failures = 0
    review.status = Review.Status.DONE
