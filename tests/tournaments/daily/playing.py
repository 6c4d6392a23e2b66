"""Playing a daily table to its end in a moment: every seat takes a hint, and a whole hand is one change."""

from tables.live import deal, play
from tables.live.change import change
from tables.live.settle import settle_hand
from tables.live.table import current
from tables.models import Move
from tournaments.daily.models import DEALS, SEAT


def first_hint(live, seat):
    """It bids when it can, so that no deal is passed out."""
    hints = live.game.hints(live.view_from(seat))
    return next((hint for hint in hints if hint.__struct_config__.tag == "bid"), hints[0])


def cautious(live, seat):
    return live.game.default_action(live.view_from(seat))


def play_deals(table_id, count=DEALS, choose=first_hint):
    """`choose` plays the person's seat. It needs DIZHU_PACE = 0."""

    def play_hand(live):
        while to_act := live.to_act:
            seat = to_act[0]
            play.make_move(live, seat, (choose if seat.number == SEAT else first_hint)(live, seat), Move.Source.PLAYER)

    for _ in range(count):
        change(table_id, play_hand)
        settle_hand(table_id)
        deal.deal_next(table_id)
    return current(table_id)
