"""Counts how long people wait in the queues, for the operator."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable
from typing import Final

from django.db import connection
from django.utils import timezone

from tables.matching.models import WAIT_BANDS, Ticket, WaitTally

# The ORM's upsert can only replace a value, not add to it.
_ADD: Final = """
    INSERT INTO matching_waittally AS tally (hour, game, variant, outcome, band, searches, seconds)
    VALUES (%s, %s, %s, %s, %s, %s, %s)
    ON CONFLICT (hour, game, variant, outcome, band)
    DO UPDATE SET searches = tally.searches + excluded.searches, seconds = tally.seconds + excluded.seconds
"""


def count(tickets: Iterable[Ticket], outcome: WaitTally.Outcome) -> None:
    """Call it in the transaction that ends these searches. Someone who went away waited until their last poll."""
    now, waits = timezone.now(), defaultdict(list)
    for ticket in tickets:
        ended_at = now if ticket.present_until > now else ticket.seen_at
        seconds = max((ended_at - ticket.joined_at).total_seconds(), 0)
        waits[ticket.game, ticket.variant, WAIT_BANDS[bisect_right(WAIT_BANDS, seconds) - 1]].append(seconds)
    hour = connection.ops.adapt_datetimefield_value(now.replace(minute=0, second=0, microsecond=0))
    with connection.cursor() as cursor:
        for (game, variant, band), each in sorted(waits.items()):  # in one order, so that two callers cannot deadlock
            cursor.execute(_ADD, [hour, game, variant, outcome.value, band, len(each), sum(each)])
