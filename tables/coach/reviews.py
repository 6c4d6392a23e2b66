"""Asking the coach to review a hand."""

from datetime import timedelta
from typing import Final

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.site.errors import Conflict, Forbidden
from accounts.site.limits import TooManyAttempts
from accounts.site.transactions import lock_account, writing
from tables.coach import judging
from tables.coach.models import Review
from tables.models import Hand
from tables.replays import access
from tables.replays.frames import played_back

MOST_IN_A_WINDOW: Final = 10


def own_seat(hand: Hand, user: User) -> int:
    seat = access.seat_in(hand, user)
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
        transaction.on_commit(judging.queue_if_due, robust=True)
    return review
