"""Asking for a hand's review, and working on reviews in short spells, so that a crash loses little."""

import logging
import threading
import time
from datetime import timedelta
from typing import Final

from celery import current_app
from django.conf import settings
from django.core.cache import cache
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.common.errors import Conflict, Forbidden, Refused
from accounts.common.limits import TooManyAttempts
from accounts.common.transactions import writing
from accounts.models import User
from accounts.selectors import lock_account
from engine.record import encode
from tables.bots import process
from tables.bots.process import NoAnswer, WarmingUp
from tables.coach.models import Review
from tables.models import Hand
from tables.replays.selectors import played_back, seat_in

MOST_IN_A_WINDOW: Final = 10

LEASE: Final = timedelta(seconds=30)  # a review whose worker died is taken up again after this
_RETRY: Final = timedelta(seconds=1)
_MOST_FAILURES: Final = 3
_SECONDS_IN_A_SPELL: Final = 2

_QUEUED_KEY: Final = "coach:queued"
_SECONDS_QUEUED: Final = 5

_logger = logging.getLogger(__name__)

_one_thread = threading.Lock()  # the worker's other threads are for live play


# WAS: Asking the coach to review a hand.


def own_seat(hand: Hand, user: User) -> int:
    seat = seat_in(hand, user)
    if seat is None:
        raise Forbidden("not_your_hand", _("Only those who played a hand can have it reviewed."))
    return seat


def ask(hand: Hand, user: User) -> Review:
    """For a released hand. Asking again changes nothing, unless the review has failed."""
    seat = own_seat(hand, user)
    if played_back(hand).game.appraise is None:
        raise Conflict("no_coach", _("This game has no coach."))
    with writing():
        lock_account(user.pk)  # so that requests at once are counted in turn
        review = Review.objects.filter(hand=hand, seat=seat).first()
        if review and review.status != Review.Status.FAILED:
            return review
        now = timezone.now()
        window = timedelta(seconds=settings.DIZHU_ATTEMPT_WINDOW)
        if Review.objects.filter(user=user, asked_at__gt=now - window).count() >= MOST_IN_A_WINDOW:
            raise TooManyAttempts
        afresh = {"user": user, "asked_at": now, "status": Review.Status.QUEUED, "due_at": now, "failures": 0}
        review, _created = Review.objects.update_or_create(hand=hand, seat=seat, defaults=afresh)
        transaction.on_commit(queue_if_due, robust=True)
    return review


# WAS: Working off the reviews that are owed, a short spell at a time, so that a crash or a stop loses little.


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
        review.appraisals.append(encode(process.appraise(played.game.name, view, step.action, seed)))
        review.failures = 0
    review.status = Review.Status.DONE
