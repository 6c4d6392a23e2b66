"""Running totals of each person's results."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from accounts.models import User
from tables.ratings.models import Result, Role, Standing


def share_of(result: Result) -> dict[str, int]:
    """What a result adds to the tallies: the engine's statistics, and hands and wins in all and by role."""
    won = int(result.score > 0)
    share = {**result.statistics, "hands": 1, "wins": won, "score": result.score}
    for role in Role.values:
        had_it = int(result.role == role)
        share |= {f"{role}_hands": had_it, f"{role}_wins": had_it * won}
    return share


def adjust(*, added: Iterable[Result], removed: Iterable[Result]) -> None:
    """Needs the bookmark's lock. A deleted account gets no new standing."""
    changes: dict[tuple[int, str], Counter[str]] = defaultdict(Counter)
    for result in added:
        changes[result.user_id, result.game].update(share_of(result))
    for result in removed:
        changes[result.user_id, result.game].subtract(share_of(result))
    user_ids = {user_id for user_id, _game in changes}
    for standing in Standing.objects.filter(user__in=user_ids):
        if change := changes.pop((standing.user_id, standing.game), None):
            change.update(standing.tallies)
            Standing.objects.filter(pk=standing.pk).update(tallies=stored(change))
    if changes:
        kept = set(User.objects.filter(pk__in=user_ids, erased_at=None).values_list("pk", flat=True))
        Standing.objects.bulk_create(
            Standing(user_id=user_id, game=game, tallies=stored(change))
            for (user_id, game), change in changes.items()
            if user_id in kept
        )


def stored(totals: Counter[str]) -> dict[str, int]:
    """Empty once every hand is voided, as if none had been played."""
    return dict(totals) if totals["hands"] else {}
