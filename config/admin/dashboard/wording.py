"""The dashboard's sentences: whether each part of the site is healthy, and why a table is stuck."""

from collections.abc import Iterator
from typing import Final, NamedTuple

from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext_lazy

from config.ops.metrics import overload
from config.ops.metrics.checks import STUCK_AFTER
from config.ops.metrics.figures import Figures, Queue, StuckTable
from config.ops.metrics.processes import BotTime, WebLoad
from tables.models import Work

_LATE_SECONDS: Final = STUCK_AFTER.total_seconds()
_MAX_QUEUE_DEPTH: Final = 100
_SLOW_BOT_SECONDS: Final = 2
_STALE_CHECK_SECONDS: Final = 120
_MAX_HANDS_NAMED: Final = 3

_WORKERS: Final = {
    "tables": gettext_lazy("Worker for tables"),
    "bots": gettext_lazy("Worker for bots"),
    "coach": gettext_lazy("Worker for reviews"),
}
_WORK: Final = {
    Work.BOT_TURN.value: pgettext_lazy("overdue work", "A bot’s turn"),
    Work.TIME_OUT.value: pgettext_lazy("overdue work", "A time-out"),
    Work.SETTLEMENT.value: pgettext_lazy("overdue work", "The settlement"),
    Work.NEXT_DEAL.value: pgettext_lazy("overdue work", "The next deal"),
    Work.CLOSING.value: pgettext_lazy("overdue work", "Closing the idle room"),
    Work.ROOM_CHECK.value: pgettext_lazy("overdue work", "Checking who is in the room"),
}


class HealthLine(NamedTuple):
    label: str
    text: str
    is_healthy: bool
    detail: str = ""


def health_lines(figures: Figures) -> Iterator[HealthLine]:
    yield _last_run(_("Sweeper"), figures.sweeper_age)
    for name, queue in figures.queues.items():
        yield _worker(str(_WORKERS[name]), queue)
    yield _requests(figures.web_load)
    yield _moves(figures.web_load)
    yield _late_work(figures.late_work)
    yield _bot_time(figures.bot_time)
    yield _experts(figures.bot_time)
    yield HealthLine(_("Unsettled hands"), str(figures.unsettled_hands), figures.unsettled_age <= _LATE_SECONDS)
    yield _ledger(figures)


def remedies(figures: Figures) -> Iterator[str]:
    """What to add to an overloaded site. The doctor gives the same advice."""
    lacks_web = figures.web_load.refused or overload.moves_are_late(figures.web_load)
    lacks_bots = overload.experts_are_late(figures.bot_time)
    if not settings.DIZHU_PRODUCTION:
        if lacks_web or lacks_bots:
            yield _("The site is overloaded. Give it more CPU, or move to PostgreSQL and Redis.")
        return
    if lacks_web:
        yield _("The site is overloaded. Start another “dizhu serve”.")
    if lacks_bots:
        yield _("The experts are overloaded. Start “dizhu worker --queue bots” on more cores.")


def why_stuck(table: StuckTable) -> str:
    if table.is_damaged:
        return _("Its record is damaged, so it can only be voided.")
    if table.work not in _WORK:
        return _("It has not changed for %(time)s, and nothing is planned.") % {"time": duration(table.overdue)}
    return _overdue(table.work, table.overdue)


def _last_run(label: str, age: float | None) -> HealthLine:
    if age is None:
        return HealthLine(label, _("No beat"), is_healthy=False)
    return HealthLine(label, _("Beat %(time)s ago") % {"time": duration(age)}, age <= _LATE_SECONDS)


def _worker(label: str, queue: Queue) -> HealthLine:
    if queue.depth is None:
        return HealthLine(label, _("The queue cannot be reached"), is_healthy=False)
    last_run = _last_run(label, queue.beat_age)
    waiting = _("%(count)d queued") % {"count": queue.depth}
    return HealthLine(label, last_run.text, last_run.is_healthy and queue.depth <= _MAX_QUEUE_DEPTH, waiting)


def _requests(load: WebLoad) -> HealthLine:
    waiting = _("%(count)d queued") % {"count": load.waiting}
    if load.refused:
        text = _("Overloaded: %(count)d turned away in the last minute") % {"count": load.refused}
        return HealthLine(_("Requests"), text, False, waiting)
    return HealthLine(_("Requests"), _("None turned away"), True, waiting)


def _moves(load: WebLoad) -> HealthLine:
    text = _("Up to %(seconds).1f s in the last minute") % {"seconds": load.lag} if load.lag else _("No delay")
    return HealthLine(_("Delay of moves"), text, not overload.moves_are_late(load))


def _late_work(by_work: dict[str, float]) -> HealthLine:
    work, late = max(by_work.items(), key=lambda item: item[1])
    text = _overdue(work, late) if late >= 1 else _("None overdue")
    return HealthLine(_("Work at tables"), text, late <= overload.LATE_AFTER.total_seconds())


def _overdue(work: str, seconds: float) -> str:
    return _("%(work)s is %(time)s overdue.") % {"work": _WORK[work], "time": duration(seconds)}


def _bot_time(bots: BotTime) -> HealthLine:
    if not bots.turns:
        return HealthLine(_("Bot time"), _("No recent turns"), is_healthy=True)
    text = _("Mean %(ms)d ms") % {"ms": round(1000 * bots.mean)}
    detail = _("longest %(ms)d ms") % {"ms": round(1000 * bots.longest)}
    return HealthLine(_("Bot time"), text, bots.mean <= _SLOW_BOT_SECONDS, detail)


def _experts(bots: BotTime) -> HealthLine:
    label = _("Expert bots")
    if not bots.hurried and not bots.stood_in:
        return HealthLine(label, _("On time"), is_healthy=True)
    text = _("Hurried turns: %(count)d") % {"count": bots.hurried}
    detail = _("taken by the normal bot: %(count)d") % {"count": bots.stood_in}
    return HealthLine(label, text, not overload.experts_are_late(bots), detail)


def _ledger(figures: Figures) -> HealthLine:
    label, hands, age = _("Ledger"), figures.ledger.unbalanced, figures.ledger_age
    if hands:
        text = ngettext(
            "%(count)d hand does not balance: %(ids)s", "%(count)d hands do not balance: %(ids)s", len(hands)
        )
        ids = " ".join(f"#{hand}" for hand in hands[:_MAX_HANDS_NAMED]) + " …" * (len(hands) > _MAX_HANDS_NAMED)
        return HealthLine(label, text % {"count": len(hands), "ids": ids}, is_healthy=False)
    if age is None:
        return HealthLine(label, _("Not checked yet"), is_healthy=False)
    if age > _STALE_CHECK_SECONDS:
        return HealthLine(label, _("Last checked %(time)s ago") % {"time": duration(age)}, is_healthy=False)
    return HealthLine(label, _("In balance") if figures.ledger.is_whole else _("Being checked"), is_healthy=True)


def duration(seconds: float) -> str:
    if seconds < 120:
        return _("%(seconds)d s") % {"seconds": seconds}
    if seconds < 7200:
        return _("%(minutes)d min") % {"minutes": seconds // 60}
    return _("%(hours)d h") % {"hours": seconds // 3600}
