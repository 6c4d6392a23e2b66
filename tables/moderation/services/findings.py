"""Looking through recent hands for signs of collusion, in a worker, and keeping them for moderators."""

from collections.abc import Callable, Iterable, Sequence
from datetime import timedelta
from itertools import groupby
from typing import Final

from django.db.models import F, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.common.transactions import writing
from accounts.models import User
from accounts.sanctions.selectors import require_moderator
from accounts.site.services import NAMES, write_audit_log
from tables.moderation import collusion
from tables.moderation.collusion import PlayedHand, Player, Sign
from tables.moderation.models import Finding
from tables.ratings.models import CountedHand, Result, Role

WINDOW: Final = timedelta(days=30)
MOST_HANDS: Final = 30_000
_MIN_HANDS: Final = 10  # fewer hands cannot show any sign

_DETECTORS: Final[dict[str, Callable[[Sequence[PlayedHand]], Iterable[Sign]]]] = {
    Finding.Kind.TOGETHER: collusion.signs_of_meeting,
    Finding.Kind.FLOW: collusion.signs_of_flow,
    Finding.Kind.SOFT_PLAY: collusion.signs_of_soft_play,
}

NAMES.update({"dismiss_finding": _("Dismissed a sign of collusion")})


def has_enough_hands() -> bool:
    return CountedHand.objects.all()[_MIN_HANDS - 1 :].exists()


def scan() -> None:
    """Looks for signs of collusion in the recent hands, and stores them. It is safe to run at any time.

    A finding that the hands no longer support is deleted, unless it was dismissed.
    """
    hands, began_at = recent_hands(), timezone.now()
    found = [(kind, sign) for kind, detect in _DETECTORS.items() for sign in detect(hands)]
    with writing():
        for kind, sign in found:
            figures = {**sign._asdict(), "found_at": began_at}
            pair = {"first_id": figures.pop("first"), "second_id": figures.pop("second")}
            Finding.objects.update_or_create(kind=kind, **pair, defaults=figures)
        Finding.objects.filter(found_at__lt=began_at, dismissed_at_sample=None).delete()
        Finding.objects.filter(found_at__lt=began_at - WINDOW).delete()


def recent_hands() -> list[PlayedHand]:
    """Returns the hands to scan. They are limited by id first, so the cost does not grow with the site's age."""
    newest = CountedHand.objects.order_by("-pk").values_list("pk", flat=True).first() or 0
    results = Result.objects.filter(
        counted__gt=newest - MOST_HANDS,
        counted__voided=False,
        counted__hand__ended_at__gt=timezone.now() - WINDOW,
        role__in=Role.values,
        user__erased_at=None,
    )
    table = "counted__hand__table"
    rows = results.order_by("counted").values_list(
        *("counted", table, "game", "counted__variant", f"{table}__created_at", f"{table}__host", f"{table}__script"),
        *("user", "role", "score"),
    )
    hands = []
    for (_id, table_id, game, variant, created_at, host, script), seats in groupby(rows.iterator(), lambda r: r[:-3]):
        players = tuple(Player(user, role == Role.LANDLORD, score) for *_hand, user, role, score in seats)
        was_matched = host is None and script is None
        hands.append(
            PlayedHand(table_id, f"{game}:{variant}", created_at.timestamp() if was_matched else None, players)
        )
    return hands


def shown_to(moderator: User) -> QuerySet[Finding]:
    """Returns the findings for this moderator, strongest first. A dismissed one returns when its sample doubles."""
    require_moderator(moderator)
    waiting = Finding.objects.filter(Q(dismissed_at_sample=None) | Q(sample__gte=2 * F("dismissed_at_sample")))
    if not moderator.is_superuser:
        waiting = waiting.exclude(first=moderator).exclude(second=moderator)
    return waiting.select_related("first", "second").order_by("-strength", "pk")


def dismiss(moderator: User, finding: Finding) -> None:
    with writing():
        if shown_to(moderator).filter(pk=finding.pk).update(dismissed_at_sample=F("sample")):
            write_audit_log(
                moderator, "dismiss_finding", finding.first, kind=finding.kind, other=str(finding.second_id)
            )
