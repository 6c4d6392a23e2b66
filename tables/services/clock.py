"""The server's clock: time-outs and auto-play."""

from typing import Final

from accounts.models import User
from tables.models import Move, Table, Work
from tables.services import outages, play, schedule
from tables.services.changes import change
from tables.services.live import LiveTable
from tables.services.refusals import not_playing

TIME_OUTS_TO_AUTO_PLAY: Final = 2


def time_out(table_id: str) -> None:
    def edit(live: LiveTable) -> None:
        deadline = live.table.deadline
        if not (deadline and schedule.is_due(live, Work.TIME_OUT) and outages.was_up_until(deadline)):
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
            raise not_playing()

    return change(table_id, edit)
