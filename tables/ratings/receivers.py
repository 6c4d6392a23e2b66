from itertools import islice
from typing import Any, Final

from django.dispatch import receiver

from accounts.models import User
from accounts.signals import account_erasing, account_exporting
from tables.ratings import history, profiles, serializers, tasks
from tables.ratings.models import Standing
from tables.signals import swept

_CHUNK: Final = 500


@receiver(swept)
def _look_for_postings(**_: Any) -> None:
    tasks.queue_if_owed()


@receiver(account_exporting)
def _export_ratings(user: User, **_: Any) -> dict[str, Any]:
    results, lines = history.results_of(user).iterator(), []
    while chunk := list(islice(results, _CHUNK)):
        lines += history.lines(chunk, user)
    return {
        "ratings": serializers.GameSummarySerializer(profiles.summaries(user).values(), many=True).data,
        "history": serializers.HistoryLineSerializer(lines, many=True).data,
    }


@receiver(account_erasing)
def _erase_standings(user: User, **_: Any) -> None:
    """Their results stay, as the ledger does: other people's ratings are rebuilt from them."""
    Standing.objects.filter(user=user).delete()
