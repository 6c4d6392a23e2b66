"""The log that players see. `tournaments.wording.sentence` puts a line of it into words."""

from django.db.models import QuerySet

from tournaments.models import Notice, Tournament


def notices_of(tournament: Tournament) -> QuerySet[Notice]:
    """Oldest first, with all that their wording needs."""
    return tournament.notices.select_related("by", "player", "substitute", "table__round").order_by("pk")


def cancellation_of(tournament: Tournament) -> Notice | None:
    if tournament.status != Tournament.Status.CANCELLED:
        return None
    return notices_of(tournament).filter(kind__in=[Notice.Kind.CANCELLED, Notice.Kind.TOO_FEW_CAME]).first()
