"""The server's clock: time-outs, auto-play, and time given back."""

import logging
from typing import Final

from django.utils.translation import gettext as _

from accounts.models import User
from accounts.site.errors import Conflict
from tables.models import Move, Table, Work
from tables.services import dealing, play, schedule
from tables.services.changes import change
from tables.services.live import LiveTable

TIME_OUTS_TO_AUTO_PLAY: Final = 2

logger = logging.getLogger(__name__)


def time_out(table_id: str) -> None:
    def edit(live: LiveTable) -> None:
        if not schedule.is_due(live, Work.TIME_OUT):
            return
        for seat in live.to_act:
            play.make_move(live, seat, live.game.default_action(live.view_from(seat)), Move.Source.TIME_OUT)
            seat.time_outs += 1
            seat.auto_play = seat.time_outs >= TIME_OUTS_TO_AUTO_PLAY

    change(table_id, edit)


def set_auto_play(table_id: str, user: User, *, on: bool) -> LiveTable:
    def edit(live: LiveTable) -> None:
        seat = live.own_seat(user)
        if not on:
            play.take_back(seat)
        elif live.table.status == Table.Status.PLAYING:
            seat.auto_play = True
        else:
            raise Conflict("not_playing", _("This table is not playing."))

    return change(table_id, edit)


def restart_clocks() -> None:
    """After an outage every open turn begins again, so that nobody loses on time to it."""
    for table_id in list(Table.objects.filter(status=Table.Status.PLAYING).values_list("id", flat=True)):
        try:
            change(table_id, dealing.restart_clock)
        except Exception as error:  # one damaged table must not keep the site down
            logger.error("Table %s could not be loaded: %s", table_id, type(error).__name__)
